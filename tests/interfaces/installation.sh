#!/usr/bin/env bash
# installation.sh BUILD_FOLDER packs the build, unpacks the package somewhere else, and uses it.
set -euxo pipefail
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cpack -G DEB --config "$build/CPackConfig.cmake" -B packages
dpkg-deb --field packages/warpeval_*.deb Depends | grep libhdf5
dpkg-deb --extract packages/warpeval_*.deb root
prefix=$work/root/usr
data=$prefix/share/warpeval
library=$(find "$prefix" -name libwarpeval.so)

readelf --dynamic "$library" | grep 'SONAME.*libwarpeval\.so\.[0-9]'
symbols=$(nm --dynamic --defined-only --format=just-symbols "$library")
grep -x we_evaluate_gpu <<<"$symbols"
[[ $(grep -vc '^we_' <<<"$symbols") == 0 ]]
needed=$(ldd "$prefix/bin/warpeval")
grep "libwarpeval.*$prefix" <<<"$needed"
[[ $(grep -Ec 'libcuda|libcupti|libnv' <<<"$needed") == 0 ]]

cat >tiny.yaml <<'END'
name: tiny
sets:
  - {name: few, generate: {count: 8, min_nodes: 5, max_nodes: 10, variables: 2, seed: 1}}
rows: [100, 1000]
evaluators: [cpu]
END
"$prefix/bin/warpeval" run tiny.yaml --out tiny.h5
"$prefix/bin/warpeval" report tiny.h5 --out report
ls report/plots/tiny/*.pdf report/thesis_tables/tiny/*.tex

read -ra flags < <(PKG_CONFIG_PATH=${library%/*}/pkgconfig pkg-config --cflags --libs warpeval)
cc "$data/examples/minimal.c" "${flags[@]}" -o minimal
[[ $(./minimal) == "12 34" ]]
cmake -S "$data/examples" -B example -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
cmake --build example
[[ $(example/minimal) == "12 34" ]]

if command -v julia >/dev/null; then
    JULIA_DEPOT_PATH=$work/depot: julia --startup-file=no --project="$data/julia" \
        "$data/examples/search.jl" | grep -F 'with p = [2.5, -1.0]'
fi
