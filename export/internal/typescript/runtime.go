package typescript

import (
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed runtime/*.ts
var runtimeFiles embed.FS

// An export takes from the runtime only the top-level declarations that its schema reaches. That takes no parser,
// because the runtime's files are formatted, and keep to four rules: imports are by name with no renaming; no two
// files declare the same name; no local variable has such a name; and the top level holds only declarations.
// Type-checking an exported file shows any slip.
var (
	importLine   = regexp.MustCompile(`(?m)^import (type )?\{[^}]*\} from "\./(\w+\.ts)";\n`)
	reexportLine = regexp.MustCompile(`(?m)^export (type )?\{([^}]*)\} from "\./(\w+\.ts)";\n`)
	// The start of a declaration, with the comment above it.
	declarationStart = regexp.MustCompile(`(?m)^((?:(?://|/\*\*| \*).*\n)*)(export )?(?:class|const|function|interface|let|type) (\w+)`)
	// A variable or a type is the first group. The rest skips comments, strings, properties and keys.
	token      = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|"(?:[^"\\\n]|\\.)*"|\.\.\.|[.#]\w+|\w+\??:|(\w+)`)
	blankLines = regexp.MustCompile(`\n{3,}`)
)

type runtimeDeclaration struct {
	heading string // of its file
	name    string
	code    string
	uses    []string
}

// runtimeModule is the runtime's files, joined into one.
type runtimeModule struct {
	declarations []runtimeDeclaration // each file's after those of the files whose values it uses
	exports      []string             // the types that a game sees
	names        []string             // that it declares
	words        []string             // that it declares or uses, the standard library's included
}

var runtimeSource = sync.OnceValue(func() *runtimeModule {
	m := &runtimeModule{}
	seen := map[string]bool{}
	var typesOnly []string
	var add func(file string)
	add = func(file string) {
		if seen[file] {
			return
		}
		seen[file] = true
		source := runtimeFile(file)
		for _, match := range importLine.FindAllStringSubmatch(source, -1) {
			if match[1] == "" {
				add(match[2])
			} else {
				typesOnly = append(typesOnly, match[2])
			}
		}
		m.split(file, importLine.ReplaceAllString(source, ""))
	}
	for _, match := range reexportLine.FindAllStringSubmatch(runtimeFile("index.ts"), -1) {
		if add(match[3]); match[1] != "" {
			m.exports = append(m.exports, identifiers(match[2])...)
		}
	}
	for i := 0; i < len(typesOnly); i++ { //nolint:intrange // it grows
		add(typesOnly[i])
	}
	return m
})

func runtimeFile(name string) string {
	source, err := runtimeFiles.ReadFile("runtime/" + name)
	if err != nil {
		panic(err) // an import of a file that is not embedded
	}
	return strings.ReplaceAll(string(source), "\r\n", "\n") // as git may check it out on Windows
}

// split adds one file's declarations, without their `export`.
func (m *runtimeModule) split(file, source string) {
	starts := declarationStart.FindAllStringSubmatchIndex(source, -1)
	for i, at := range starts {
		end := len(source)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		comment, rest := source[at[2]:at[3]], source[max(at[3], at[5]):end]
		d := runtimeDeclaration{"\n// ---- " + file + "\n\n" + source[:starts[0][0]], source[at[6]:at[7]], comment + rest, identifiers(rest)}
		m.declarations, m.names = append(m.declarations, d), append(m.names, d.name)
		m.words = append(append(m.words, d.name), d.uses...)
	}
}

func identifiers(code string) (names []string) {
	for _, match := range token.FindAllStringSubmatch(code, -1) {
		if match[1] != "" {
			names = append(names, match[1])
		}
	}
	return names
}

// neededBy returns as much of the runtime as some code reaches, and exports the game's types.
func (m *runtimeModule) neededBy(code string) string {
	needed := map[string]bool{}
	for queue := append(identifiers(code), m.exports...); len(queue) > 0; queue = queue[1:] {
		if name := queue[0]; !needed[name] {
			needed[name] = true
			if i := slices.Index(m.names, name); i >= 0 {
				queue = append(queue, m.declarations[i].uses...)
			}
		}
	}
	var out text
	heading := ""
	for _, d := range m.declarations {
		if needed[d.name] {
			if d.heading != heading {
				heading = d.heading
				out.WriteString(heading)
			}
			out.WriteString(d.code)
		}
	}
	out.line("\nexport type %s", tall("{", m.exports, "};"))
	return blankLines.ReplaceAllString(out.String(), "\n\n")
}
