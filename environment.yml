name: ihkam
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - babel>=2.16
  - charset-normalizer>=3.4
  - ipywidgets>=8.1
  - jupyterlab>=4.6
  - markdown-it-py>=3
  - matplotlib-base>=3.11
  - numpy>=2
  - pandas>=2.2
  - python-calamine>=0.3
  - scikit-learn>=1.6
  # For the tests, and for building the notebooks.
  - hatchling
  - hypothesis
  - jupytext
  - nbclient
  - nbval>=0.11
  - openpyxl
  - polars
  - pytest
  - pytest-xdist
  - pip
  - pip:
      - .
