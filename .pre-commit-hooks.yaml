- id: planproof
  name: Review implementation plans
  description: Fails unless each changed plan is approved. Needs the planproof command on the PATH.
  entry: planproof review
  # pre-commit's `rust` installs the crate at the root, which is the library.
  language: system
  files: (^|/)(plan\.json|prd\.json|tasks\.md|\.taskmaster/tasks/tasks\.json|plans/[^/]+\.(md|json|ya?ml))$
  exclude: (?i)(^|/)(readme\.md|[^/]+-review\.md|[^/]+\.planproof\.json|templates/.*)$
  require_serial: true
