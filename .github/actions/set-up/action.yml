name: Set up
description: Node, Rust and the cache of the Rust tools. The project's own scripts install the rest.
inputs:
  node:
    description: The version of Node
    default: "24"
  rust:
    description: The version of Rust
    default: "1.96.0"
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: ${{ inputs.node }}
        package-manager-cache: false
    - shell: bash
      env:
        RUST: ${{ inputs.rust }}
      run: |
        rustup toolchain install "$RUST" --profile minimal
        rustup default "$RUST"
    - uses: actions/cache@v5
      with:
        path: ~/.cache/retroraster
        key: tools-${{ runner.os }}-${{ hashFiles('scripts/tools/Cargo.toml') }}
        restore-keys: tools-${{ runner.os }}-
