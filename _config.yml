title: Bayesian Learning, Worked Out
author: the authors of Bayesian Learning, Worked Out
copyright: "2026"
only_build_toc_files: true
# Listed so that the search for pages does not walk through them.
exclude_patterns: [".*", venv, env, node_modules, build, dist, bayescore, workedout, tests, benchmarks, docs, hosting, course, homework, book/problems, book/labs, book/decks]

execute:
  timeout: 300
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath, smartquotes]

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false
  latex_documents: {targetname: book.tex}

bibtex_bibfiles: [book/references.bib]

sphinx:
  recursive_update: true
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx_exercise
    - sphinxcontrib.rsvgconverter
  local_extensions:
    workedout: .
  config:
    # Inline is the only mode in which prose can read a cell's variables.
    nb_execution_mode: inline
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    # Readers' cells run on Pyodide's official distribution. For your own copy (docs/hosting.md):
    # pyodide_url: pyodide/
    nitpicky: true
    myst_heading_anchors: 2
    exercise_style: solution_follow_exercise
    numfig_format: {figure: "Figure %s", section: "Chapter %s"}
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    autodoc_member_order: bysource
    autodoc_typehints: none
    default_role: code
    # Without this, the PDF would show each figure's repr.
    nb_mime_priority_overrides: [[latex, image/svg+xml, 5]]
    latex_additional_files: [workedout/printing/workedout.sty]
    latex_domain_indices: false
    latex_table_style: [booktabs]
    latex_elements:
      papersize: a4paper
      pointsize: 11pt
      extraclassoptions: oneside
      babel: \usepackage[british]{babel}
      sphinxsetup: hmargin=3cm, vmargin=2.8cm, iconpackage=none
      preamble: \usepackage{workedout}
      fontpkg: ""
      fncychap: ""
    html_sidebars:
      "**": [navbar-logo.html, search-button-field.html, sbt-sidebar-nav.html, index-link.html, pdf-link.html, offline-offer.html]
    html_theme_options:
      # With the default, the theme renders two menu buttons and wires up the hidden one.
      navbar_persistent: []
      use_download_button: false
      # The theme's floats over the page, and so over its controls.
      back_to_top_button: false
      article_header_start: [toggle-primary-sidebar.html, back-to-top.html]
      footer_content_items: []
      extra_footer: Text and code are under the MIT licence.
