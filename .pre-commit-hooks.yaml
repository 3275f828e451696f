- id: ramekin
  name: ramekin check
  description: Find shape and dtype bugs in ML code, without running it.
  language: python
  entry: ramekin check
  # A change to one file can break another, so the hook checks the project and takes no file names.
  args: [.]
  pass_filenames: false
  files: (\.py|\.ipynb|(^|/)pyproject\.toml)$
