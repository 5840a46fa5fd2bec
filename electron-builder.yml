appId: app.weir.workbench
productName: Weir
artifactName: weir-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: assets
icon: assets/icon.png
publish: null

# Device processes may run on plain Node, and drivers open #include files themselves. Neither can read an asar.
asar: false
# koffi and better-sqlite3 are Node-API modules with prebuilt binaries.
npmRebuild: false
# No fuse is flipped: device processes need runAsNode where there is no plain Node.

files:
  - dist/**
  - '!dist/{bench*.js,.*}'
  - examples/**
  - schema/**
  - kernels/**
  - migrations/**
  - assets/icon.png
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/koffi/{doc,lib,vendor}/**'
  - '!node_modules/koffi/**/*.{cc,hh,inc,S,asm}'
  - '!node_modules/node-addon-api/**'

linux:
  target: [AppImage, tar.gz]
  executableName: weir
  category: Development
  synopsis: A workbench for GPU stream computing

win:
  target: [nsis, zip]
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true

mac:
  target: [dmg, zip]
  category: public.app-category.developer-tools
