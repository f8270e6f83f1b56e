title: "Homework 5: the number game"
instructions: Read Chapters 10 and 11 first. Use a calculator, and keep all your digits until the last step.
problems:
  a-suspicious-coincidence: 2
  offered-or-asked: 3
  does-it-belong: 2
  the-next-example: 3
  just-beyond-the-examples: 3
  complaints-from-one-corridor: 7
