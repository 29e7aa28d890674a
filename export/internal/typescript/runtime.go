package typescript

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode"
)

//go:embed runtime/*.ts
var runtimeFiles embed.FS

// runtimeModule is the runtime's files, joined into one. An export holds all of it, and a game's bundler drops what
// the schema does not use.
//
// Joining takes no parser, because the files are formatted and keep to three rules: imports are by name with no
// renaming; no two files declare the same name; and the top level reads no other file's value while it loads.
// Type-checking an exported file shows any slip.
type runtimeModule struct {
	code    string
	exports []string // the types that a game sees
	words   []string // every name in it, the standard library's included
}

var runtimeSource = sync.OnceValue(func() *runtimeModule {
	m := &runtimeModule{}
	var code text
	paths, _ := fs.Glob(runtimeFiles, "runtime/*.ts") // the pattern is well formed
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return path == indexFile }) {
		code.line("\n// ---- %s\n\n%s", strings.TrimPrefix(path, "runtime/"), withoutModuleSyntax(runtimeFile(path)))
	}
	var values []string
	for statement := range strings.SplitSeq(runtimeFile(indexFile), ";") {
		before, names, _ := strings.Cut(statement, "{")
		names, _, _ = strings.Cut(names, "}")
		if strings.HasSuffix(before, "export type ") {
			m.exports = append(m.exports, wordsOf(names)...)
		} else {
			values = append(values, wordsOf(names)...)
		}
	}
	code.line("\n// A schema need not use all of these.\nvoid %s", tall("[", values, "];"))
	code.line("\nexport type %s", tall("{", m.exports, "};"))
	m.code = code.String()
	for line := range strings.Lines(m.code) {
		line, _, _ = strings.Cut(line, "//")
		if !strings.HasPrefix(strings.TrimLeft(line, " /"), "*") {
			m.words = append(m.words, wordsOf(line)...)
		}
	}
	return m
})

// indexFile names what the generated part of an export may use, and the types that it exports.
const indexFile = "runtime/index.ts"

func runtimeFile(path string) string {
	source, _ := runtimeFiles.ReadFile(path)                // it is embedded
	return strings.ReplaceAll(string(source), "\r\n", "\n") // as git may check it out on Windows
}

// withoutModuleSyntax drops a file's imports, and the `export` before each declaration.
func withoutModuleSyntax(source string) string {
	var kept strings.Builder
	inImport := false
	for line := range strings.Lines(source) {
		if inImport || strings.HasPrefix(line, "import ") {
			inImport = !strings.HasSuffix(line, ";\n")
		} else {
			kept.WriteString(strings.TrimPrefix(line, "export "))
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(kept.String(), "\n\n\n", "\n\n"))
}

func wordsOf(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
