name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  pack:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/set-up
      - name: Check the tag
        run: |
          version=$(node --print "require('./package.json').version")
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but package.json says $version"
            exit 1
          fi
      # npm takes a provenance statement only from the repository that the package names.
      - run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm pack
      - uses: actions/upload-artifact@v7
        with:
          name: tarball
          path: retroraster-*.tgz
          if-no-files-found: error

  test:
    uses: ./.github/workflows/test.yml

  # The two jobs that may write anywhere run none of the project's code.
  npm:
    needs: [pack, test]
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: tarball
      # Trusted publishing needs npm 11.5.1 or later, which comes with Node 24.
      - uses: actions/setup-node@v7
        with:
          node-version: "24"
          package-manager-cache: false
      - name: Publish
        run: |
          # The first version is published by hand, and its tag then finds it there.
          if [ -n "$(npm view "retroraster@${GITHUB_REF_NAME#v}" version 2>/dev/null)" ]; then
            echo "::notice::npm has $GITHUB_REF_NAME already"
            exit
          fi
          if [[ "$GITHUB_REF_NAME" == *-* ]]; then channel=next; else channel=latest; fi
          npm publish ./retroraster-*.tgz --access public --tag "$channel"

  github:
    needs: [pack, test]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: tarball
      - name: Attach the tarball to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if [[ "$GITHUB_REF_NAME" == *-* ]]; then is_preview=true; else is_preview=false; fi
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --prerelease="$is_preview"
          gh release upload "$GITHUB_REF_NAME" retroraster-*.tgz --clobber
