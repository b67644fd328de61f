# All that metahill needs to build and test, without root: conda env create -p build/conda -f environment.yml
name: metahill
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler
  - cmake>=3.21
  - make
  - ninja
  - nodejs>=18
  - python=3.12
  - pip
  - benchmark
  - cli11
  - eigen=3.4
  - fast_float
  - fmt
  - libboost-devel
  - librsvg
  - libutf8proc
  - nlohmann_json
  - spdlog>=1.15
  - sqlitecpp
  - xsimd
  - xxhash
  - yaml-cpp
  - gmock
  - gtest
  - rapidcheck
