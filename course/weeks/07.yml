title: "Homework 7: continuous parameters and curves"
instructions: Read Chapters 15 and 16 first. Use a calculator, and keep all your digits until the last step.
problems:
  updating-a-beta: 2
  a-clean-record: 2
  the-best-line: 2
  a-shrunken-slope: 3
  doubt-far-from-the-data: 3
  six-trays-of-seedlings: 8
