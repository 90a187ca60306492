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
        python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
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

  without-kernel:
    strategy:
      fail-fast: false
      matrix:
        python: ["3.14t", "pypy3.11"]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install .
      - run: python -W error .ci/use_installed.py False

  wheels:
    strategy:
      fail-fast: false
      matrix:
        # Linux and macOS on both Intel and Arm. Each runner builds for its own processor.
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install build "cibuildwheel>=4.4,<5"
      - run: python -m cibuildwheel --output-dir dist
      - name: The sdist and the pure wheel
        if: matrix.os == 'ubuntu-latest'
        run: python -m build
        env:
          CRIBSCORE_PURE: "1"
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.os }}
          path: dist
