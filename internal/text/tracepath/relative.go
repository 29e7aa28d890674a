package tracepath

import "path/filepath"

// Relative returns how a design in a folder names the trace at path.
func Relative(path, folder string) string {
	path = filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
	if relative, err := filepath.Rel(realPath(folder), path); err == nil { // there is none across drives
		path = relative
	}
	return filepath.ToSlash(path)
}
