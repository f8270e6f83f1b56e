format: jb-book
root: book/index
parts:
  - caption: I. Probability
    numbered: 1
    chapters:
      - file: book/01-events
      - file: book/02-random-variables
      - file: book/03-joint-probability
      - file: book/04-bayes-rule
  - caption: II. Learning
    numbered: 1
    chapters:
      - file: book/05-models
      - file: book/06-maximum-likelihood
      - file: book/07-posterior
      - file: book/08-prediction
      - file: book/09-classifiers
  - caption: III. Concepts, priors and evidence
    numbered: 1
    chapters:
      - file: book/10-number-game
      - file: book/11-generalising
      - file: book/12-data-and-prior
      - file: book/13-meaning
  - caption: IV. Beyond the lectures
    numbered: 1
    chapters:
      - file: book/14-people
      - file: book/15-continuous
      - file: book/16-least-squares
      - file: book/17-comparing-models
  - caption: V. Bayesian learning at work
    numbered: 1
    chapters:
      - file: book/18-conjugate
      - file: book/19-naive-bayes
      - file: book/20-decisions
      - file: book/21-sampling
      - file: book/22-learning-the-prior
  - caption: VI. Bayesian machine learning
    numbered: 1
    chapters:
      - file: book/23-networks
      - file: book/24-regression
      - file: book/25-laplace
      - file: book/26-mixtures
      - file: book/27-gaussian-processes
  - caption: Appendices
    chapters:
      - file: book/your-own-problem
      - file: book/project
      - file: book/teaching
      - file: book/progress
      - file: book/matrices
      - file: book/notation
      - file: book/glossary
      - file: book/slides
      - file: book/api
      - file: book/bibliography
