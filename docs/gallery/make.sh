#!/bin/sh
# Redraws the pictures in this folder. LOSHU names a build to use in place of `cargo run`. It needs pdftoppm.
set -eu
cd "$(dirname "$0")"
loshu() { ${LOSHU:-cargo run -q --release --} "$@"; }

for figure in pinwheel hexagram star:9/3 square:4 cube:3 hexagon:3 polygon:5x3 triangle:4 ring:5 wheel:4 \
  rings:5 pyramid:5:difference rectangle:3x5; do
  loshu solve "$figure" --output "${figure%%:*}.svg"
done
loshu solve circle:12 --totals primes --output circle.svg
loshu solve ../../crates/loshu-cli/tests/corpus/posted/kakuro-7x7.toml --output kakuro.svg
loshu solve ../../examples/petersen.edges --labelling graceful --title "" --output petersen.svg
echo 'F|eMG' | loshu solve - --labelling antimagic --output antimagic.svg
loshu count polygon:5x3 --by cells --output heat.svg
loshu generate hexagram --number 3 --seed 1 --output puzzles.svg
loshu book ../../examples/worksheet.toml --format pdf | pdftoppm -singlefile -r 80 -png - worksheet
cargo web
node ../../crates/loshu-web/tests/picture.js page.png
