# Settings for those who use pnpm. Before version 10.5 it refuses this file without a list of packages.
packages: ["."]
# Each script installs the versions in package-lock.json, which pnpm does not read.
verifyDepsBeforeRun: false
# esbuild runs without its install script, and pnpm fails until it is told what to do with that.
allowBuilds:
  esbuild: false
