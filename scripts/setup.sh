# Sourced by the other scripts. Installs what is missing on Debian or Ubuntu, and says so first.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$root/.tools

say() { printf '%s\n' "$*" >&2; }
fail() { say "error: $*"; exit 1; }

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"
  elif command -v sudo >/dev/null; then sudo "$@"
  else fail "this needs root, and sudo is not installed: $*"
  fi
}

lists_fetched=
fetch_package_lists() {
  [ -n "$lists_fetched" ] || as_root apt-get update -qq >&2
  lists_fetched=yes
}

need_packages() {
  if ! command -v apt-get >/dev/null; then
    say "This is not Debian or Ubuntu, so nothing is installed for you. Needed: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Installing with apt-get: ${missing[*]}"
  fetch_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

version_at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

local_go_version() { (cd / && GOTOOLCHAIN=local go env GOVERSION 2>/dev/null | sed 's/^go//') || true; }

# Any Go from 1.21 on fetches the version that go.mod names. Debian 12 has only 1.19, so there the
# toolchain is downloaded as a module, the way that newer ones do it, and checked against the checksum database.
need_go() {
  local wanted module folder
  wanted=$(sed -n 's/^go //p' "$root/go.mod")
  [ ! -d /usr/local/go/bin ] || PATH=$PATH:/usr/local/go/bin
  [ ! -x "$tools/go/bin/go" ] || PATH=$tools/go/bin:$PATH
  command -v go >/dev/null || need_packages golang-go ca-certificates
  command -v go >/dev/null || fail "Go $wanted is needed: https://go.dev/dl/"
  version_at_least "$(local_go_version)" "$wanted" && return
  say "Downloading Go $wanted into $tools."
  module=golang.org/toolchain@v0.0.1-go$wanted.$(cd / && go env GOHOSTOS)-$(cd / && go env GOHOSTARCH)
  folder=$(cd / && GO111MODULE=on go mod download -json "$module" | sed -n 's/.*"Dir": "\(.*\)".*/\1/p') || true
  [ -n "$folder" ] || fail "Go $wanted could not be downloaded; install it from https://go.dev/dl/"
  mkdir -p "$tools"
  rm -rf "$tools/go"
  cp -R "$folder" "$tools/go"
  chmod -R u+w "$tools/go"
  chmod -R a+x "$tools/go/bin" "$tools/go/pkg/tool"
  # A module cannot hold other go.mod files, so the toolchain ships its own as _go.mod.
  find "$tools/go" -name _go.mod -execdir cp _go.mod go.mod \;
  PATH=$tools/go/bin:$PATH
  hash -r
}

drawing_packages=(build-essential libgl1-mesa-dev libegl1 libegl-mesa0 libgl1-mesa-dri)
window_packages=(xorg-dev)

warn_if_first_build() {
  if [ "$(cd "$root" && go list -f '{{.Stale}}' github.com/AllenDang/cimgui-go/imgui)" = true ]; then
    say "The first build compiles Dear ImGui and takes about 8 minutes on two cores. Later ones take seconds."
  fi
}
