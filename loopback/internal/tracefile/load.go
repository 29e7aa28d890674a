package tracefile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
)

// cachedTraces is how many parsed files are kept: the editor runs a scenario again after every edit.
const cachedTraces = 4

type cached struct {
	sum   [sha256.Size]byte
	trace *Trace
}

// cache is keyed by content, so it cannot go stale. The latest used is last.
var cache struct {
	sync.Mutex
	entries []cached
}

// Load reads the trace at path, parsing it only if its bytes are new.
func Load(path string) (*Trace, error) {
	raw, err := readFile(path)
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		err = fault.Err // the caller names the file
	}
	if err != nil {
		return nil, err
	}
	entry := cached{sum: sha256.Sum256(raw)}

	cache.Lock()
	defer cache.Unlock()
	if i := slices.IndexFunc(cache.entries, func(c cached) bool { return c.sum == entry.sum }); i >= 0 {
		entry = cache.entries[i]
		cache.entries = slices.Delete(cache.entries, i, i+1)
	} else if entry.trace, err = Parse(raw); err != nil {
		return nil, err
	}
	if len(cache.entries) == cachedTraces {
		cache.entries = slices.Delete(cache.entries, 0, 1)
	}
	cache.entries = append(cache.entries, entry)
	return entry.trace, nil
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case info.Size() > MaxBytes:
		return nil, fmt.Errorf("it has %d MB, and the limit is %d", info.Size()>>20, MaxBytes>>20)
	}
	return os.ReadFile(path)
}
