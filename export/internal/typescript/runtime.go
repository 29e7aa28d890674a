package typescript

import (
	"embed"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

//go:embed runtime/*.ts
var runtimeFiles embed.FS

// indexFile lists the runtime's types that an export gives to the game.
const indexFile = "index.ts"

// fileOrder lists the runtime's other files as an export holds them. Related code stands together, which is easier to read
// and also compresses better.
var fileOrder = strings.Fields(`
	uses api
	schema description types numbers integers sets floats directions quats vectors estimates
	expressions parts mapping values custom states lists coder changes lanes models prefix fitted masks roster
	bits skipped utf8 cells snapshots layouts records
	blending simulation motion shown predicted predictor inputs timeline
	entity world references watchers items
	streams outbox channel clock client handshake control rooms webtransport socket dial`)

var (
	importLine   = regexp.MustCompile(`(?m)^(?:import|export) (?:type )?\{[^}]*\} from "\./(\w+\.ts)";\n`)
	exportedType = regexp.MustCompile(`export type \{([^}]*)\}`)
	exportWord   = regexp.MustCompile(`(?m)^export `)
	constantLine = regexp.MustCompile(`(?m)^(?:/\*\*.*\*/\n|//.*\n)*const [A-Z_0-9]+ = (?:[0-9.* ]+|true as boolean);\n`)
	comment      = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/`)
	blankLines   = regexp.MustCompile(`\n{3,}`)
)

// runtimeModule is the runtime's files, joined into one.
//
// Joining takes no parser, because the files are formatted and keep to three rules: imports are by name with no
// renaming; no two files declare the same name; and the top level reads no other file's constant while it loads.
// Type-checking an exported file shows any slip.
type runtimeModule struct {
	constants string // its numbers and booleans. A minifier writes out only those that come before all other code
	code      string
	exports   []string // the types that a game sees
}

// joinRuntime returns the runtime with every feature turned on.
var joinRuntime = sync.OnceValue(func() runtimeModule {
	var m runtimeModule
	for _, match := range exportedType.FindAllStringSubmatch(runtimeFile(indexFile), -1) {
		m.exports = append(m.exports, wordsOf(match[1])...)
	}
	var code text
	for _, name := range fileOrder {
		file := name + ".ts"
		body := exportWord.ReplaceAllString(importLine.ReplaceAllString(runtimeFile(file), ""), "")
		constants := constantLine.FindAllString(body, -1)
		if constants != nil {
			m.constants += "\n// ---- " + file + "\n" + strings.Join(constants, "")
		}
		code.line("\n// ---- %s\n\n%s", file, strings.TrimSpace(constantLine.ReplaceAllString(body, "")))
	}
	code.line("\nexport type %s", tall("{", m.exports, "};"))
	m.code = blankLines.ReplaceAllString(code.String(), "\n\n")
	return m
})

// runtimeWords returns every name in the runtime, the standard library's included. A design's types avoid them all.
var runtimeWords = sync.OnceValue(func() []string { return wordsOf(comment.ReplaceAllString(joinRuntime().code, "")) })

func runtimeFile(name string) string {
	source, _ := runtimeFiles.ReadFile("runtime/" + name)   // it is embedded
	return strings.ReplaceAll(string(source), "\r\n", "\n") // as git may check it out on Windows
}

func wordsOf(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
