name: Test

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.12", "3.13", "3.14"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -e ".[test,numpy]"
      - name: The kernel was built
        run: python -c "import cribscore; assert cribscore.compiled"
      - name: With the kernel
        run: python -m pytest -n auto
      - name: In pure Python
        run: python -m pytest -n auto
        env:
          CRIBSCORE_PURE: "1"

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install build "cibuildwheel>=3.2,<4"
      - run: python -m cibuildwheel --output-dir dist
      - name: The sdist and the pure wheel
        if: runner.os == 'Linux'
        run: python -m build
        env:
          CRIBSCORE_PURE: "1"
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: dist
