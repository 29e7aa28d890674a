// Package codec has no code of its own. Its packages take a value to integers (state) and those to bits (wire1,
// wire2). The tests here take values through all of them, on both wires.
package codec
