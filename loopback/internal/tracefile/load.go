package tracefile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/loopback/internal/table"
)

const (
	// maxBytes is the size of the largest file.
	maxBytes = 256 << 20
	// cachedTables is how many parsed files are kept: the editor runs a scenario again after every edit.
	cachedTables = 4
)

// cacheKey holds all that a table depends on, so the cache cannot go stale.
type cacheKey struct {
	sum        [sha256.Size]byte
	headerLine int
	wanted     string
}

type cached struct {
	key   cacheKey
	table *table.Table
}

// cache has the latest used last.
var cache struct {
	sync.Mutex
	entries []cached
}

// Load reads the table at path, parsing it only if its bytes are new. Of spec it uses what helps to find the header.
func Load(path string, spec *model.Trace) (*table.Table, error) {
	raw, err := readFile(path)
	fault, ok := errors.AsType[*fs.PathError](err)
	if ok {
		err = fault.Err // the caller names the file
	}
	if err != nil {
		return nil, err
	}
	options := table.Options{HeaderLine: spec.HeaderLine, Wanted: slices.Concat(spec.Time, spec.ID)}
	entry := cached{key: cacheKey{sha256.Sum256(raw), options.HeaderLine, strings.Join(options.Wanted, "\n")}}

	cache.Lock()
	defer cache.Unlock()
	i := slices.IndexFunc(cache.entries, func(c cached) bool { return c.key == entry.key })
	if i >= 0 {
		entry = cache.entries[i]
		cache.entries = slices.Delete(cache.entries, i, i+1)
	} else if entry.table, err = table.Parse(raw, options); err != nil {
		return nil, err
	}
	if len(cache.entries) == cachedTables {
		cache.entries = slices.Delete(cache.entries, 0, 1)
	}
	cache.entries = append(cache.entries, entry)
	return entry.table, nil
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case info.Size() > maxBytes:
		return nil, fmt.Errorf("it has %d MB, and the limit is %d", info.Size()>>20, maxBytes>>20)
	}
	return os.ReadFile(path)
}
