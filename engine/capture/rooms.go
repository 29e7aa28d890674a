package capture

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/inspect/drive"
)

// A target is a server that editors may attach to.
type target struct {
	side    drive.Journaling
	removed context.Context // it also ends when the inspector closes
}

// Add lets editors attach to a room's server, until remove is called. It may be called from any goroutine:
//
//	remove := inspector.Add(room.Name(), server)
//	defer remove()
func (i *Inspector) Add(room string, s *engine.Server) (remove func()) {
	removed, end := context.WithCancel(i.closed)
	t := &target{drive.ServerOf(s), removed}
	i.mu.Lock()
	defer i.mu.Unlock()
	i.targets[room] = t
	return func() {
		end()
		i.mu.Lock()
		defer i.mu.Unlock()
		if i.targets[room] == t {
			delete(i.targets, room)
		}
	}
}

// find returns the room that an editor has named, or the only one if it named none.
func (i *Inspector) find(room string) (*target, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.targets[room] != nil {
		return i.targets[room], nil
	}
	names := slices.Sorted(maps.Keys(i.targets))
	switch {
	case len(names) == 0:
		return nil, errors.New("no room is open")
	case names[0] == "":
		return nil, errors.New("this server has no rooms")
	case room == "" && len(names) == 1:
		return i.targets[names[0]], nil
	case room == "":
		return nil, fmt.Errorf("name one of the rooms: %s", listRooms(names))
	}
	return nil, fmt.Errorf("there is no room %.64s, only %s", room, listRooms(names))
}

// listRooms names as many rooms as surely fit in a refusal.
func listRooms(names []string) string {
	const shown = 8
	list := strings.Join(names[:min(len(names), shown)], ", ")
	if len(names) > shown {
		list += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	return list
}
