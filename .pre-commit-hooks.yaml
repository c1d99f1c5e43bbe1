- id: planproof
  name: Review implementation plans
  description: Fails unless each changed plan is approved. Needs the planproof command on the PATH.
  # The command tells which of these files are plans, or parts of one, as it does in CI.
  entry: planproof review --changed-files
  # pre-commit's `rust` installs the crate at the root, which is the library.
  language: system
  files: (?i)\.(md|markdown|resolved|json|jsonl|ya?ml)$
  require_serial: true
