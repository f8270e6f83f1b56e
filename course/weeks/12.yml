title: "Homework 12: hierarchical models"
instructions: Read Chapter 22 first. Use a calculator, and keep all your digits until the last step.
problems:
  a-newcomers-record: 4
  how-strong-was-the-prior: 4
  alike-or-varied: 4
  the-best-of-three-wheats: 8
