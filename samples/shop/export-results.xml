<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="1" failures="0" errors="0" time="0.004">
  <testsuite name="src/csv.test.ts" tests="1" failures="0" errors="0" skipped="0" time="0.004">
    <testcase classname="src/csv.test.ts" name="with no orders the file has only the header" time="0.002" />
  </testsuite>
</testsuites>
