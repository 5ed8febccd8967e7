# Everything that the build needs, without root: see docs/installing.md.
name: microcalc
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake>=3.21
  - ninja
  - libitk-devel=5.4
  - eigen
  - vtk=9
  - libgl-devel
  - xorg-libx11
  - xorg-xorgproto
  - libboost-devel
  - dcmtk=3
  - libxml2-devel
  - libjpeg-turbo
  - openjpeg=2.5
  - charls=2.4
  - libtiff
  - libpng
  - zlib
  - freetype
  - font-ttf-opensans
  - libhwy=1
  - libsvm
  - nlohmann_json=3
  # For the Python package.
  - python>=3.11
  - pip
  - setuptools
  - numpy>=2
