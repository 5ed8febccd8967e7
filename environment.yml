# Everything that the build needs, without root: see docs/installing.md.
name: microcalc
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc=16
  - gxx=16
  - cmake>=4.4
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
  - python>=3.14
  - pip
  - setuptools
  - numpy>=2
