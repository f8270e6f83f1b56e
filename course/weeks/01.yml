title: "Homework 1: probability"
instructions: Read Chapters 1 to 3 first. Use a calculator, and keep all your digits until the last step.
problems:
  both-at-once: 2
  enough-successes: 2
  within-tolerance: 3
  reading-a-table: 3
  a-common-cause: 3
  an-awkward-question: 7
