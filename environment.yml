name: ihkam
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11  # Binder reads only an exact version.
  - babel>=2.16
  - charset-normalizer>=3.4
  - ipython>=8
  - ipywidgets>=8.1
  - jupyter_client>=8
  - jupyter_core>=5.1
  - jupyterlab>=4.6
  - jupyterlab_server>=2.28
  - markdown-it-py>=3
  - matplotlib-base>=3.11
  - nbformat>=5.10
  - numpy>=2
  - packaging>=24.2
  - pandas>=2.2.2
  - pillow>=10
  - pygments>=2.18
  - python-calamine>=0.3
  - scikit-learn>=1.6
  - traitlets>=5.13
  # For the tests, and for building the notebooks.
  - hatchling
  - hypothesis
  - jupytext
  - nbclient
  - nbval>=0.11
  - openpyxl
  - pytest
  - pytest-xdist
  - pip
  - pip:
      - .
