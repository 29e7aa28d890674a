package engine

import (
	"fmt"
	"io"
	"os"
	"unsafe"

	"github.com/repwright/repwright/engine/internal/archive"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/textfile"
)

// SaveOptions choose what goes into an archive.
type SaveOptions struct {
	// Include reports whether to save an object. Nil saves every object whose class has a `save: true` field.
	Include func(*Object) bool
}

// Restored is what loading an archive made.
type Restored struct {
	// Objects are the new objects, in the order that the saved ones were spawned.
	Objects []*Object
	// IDs gives each object's new id by the one that it was saved under, for ids that the game stored elsewhere.
	IDs map[ObjectID]ObjectID
	// Notes says, for people, what the archive holds that today's schema has no place for. Each is logged too.
	Notes []string
}

// Save writes an archive of the objects' `save: true` fields at full precision, with their classes, and the
// references and ownership among them. The same world always gives the same bytes.
func (s *Server) Save(w io.Writer, o SaveOptions) error {
	file, err := s.archive(o)
	if err == nil {
		_, err = w.Write(file)
	}
	return err
}

// SaveFile is Save to a file. It replaces the file in one step, so a crash leaves the old one whole.
func (s *Server) SaveFile(path string, o SaveOptions) error {
	file, err := s.archive(o)
	if err != nil {
		return err
	}
	return textfile.WriteAtomic(path, file)
}

func (s *Server) archive(options SaveOptions) ([]byte, error) {
	b := s.typed.use(s.layout)
	w := archive.NewWriter(b.options)
	for o := range s.Objects() {
		class := o.core.Class.Model
		if options.Include == nil && !class.Saved() || options.Include != nil && !options.Include(o) {
			continue
		}
		var owner ObjectID
		if object, ok := o.Owner().(*Object); ok {
			owner = object.ID()
		}
		if err := w.Add(o.ID(), owner, class, o.core.Source.Values()); err != nil {
			return nil, fmt.Errorf("save object %d: %w", o.ID(), err)
		}
	}
	return w.Bytes()
}

// LoadFile is Load from a file. When there is none, the error is an fs.ErrNotExist.
func (s *Server) LoadFile(path string) (Restored, error) {
	f, err := os.Open(path)
	if err != nil {
		return Restored{}, err
	}
	defer f.Close()
	restored, err := s.Load(f)
	if err != nil {
		return Restored{}, fmt.Errorf("%s: %w", path, err)
	}
	return restored, nil
}

// Load reads one archive and spawns its objects, with new ids, beside those that the server has. Their classes
// must be bound. Fields that the archive lacks take their defaults. On any error nothing has changed.
func (s *Server) Load(r io.Reader) (Restored, error) {
	doc, err := archive.Read(r)
	if err != nil {
		return Restored{}, err
	}
	l := &loader{bindings: s.typed.use(s.layout), loading: map[ObjectID]*loadingObject{}}
	if err := l.plan(doc); err != nil {
		return Restored{}, err
	}
	// A rehearsal finds every error before anything is spawned; only the real run can know the new ids.
	if err := l.read(func(*loadingObject, []value.Value) {}); err != nil {
		return Restored{}, err
	}
	restored, err := l.spawn()
	for _, note := range restored.Notes {
		s.options.Logger.Warn("saved value left behind", "note", note)
	}
	return restored, err
}

// boundClass is a Class of any Go type.
type boundClass interface {
	// spawnBlank spawns an object with the defaults, and returns it with the means to set all its fields.
	spawnBlank() (*Object, func([]value.Value))
	// run runs the class's handler for a call, and reports whether it has one.
	run(o *Object, call *model.Call, args []value.Value) bool
}

func (c *Class[T]) spawnBlank() (*Object, func([]value.Value)) {
	e := c.Spawn(c.Defaults())
	return e.Object, func(fields []value.Value) { c.bound.record.Store(unsafe.Pointer(e.Edit()), fields) }
}

// loader is one run of Server.Load.
type loader struct {
	*bindings
	order   []*loadingObject
	loading map[ObjectID]*loadingObject // by saved id
	gone    []string                    // notes of classes that the schema lacks
	notes   []string
}

type loadingObject struct {
	archive.Object
	class   *model.Class
	spawned *Object
	fill    func([]value.Value)
}

func (l *loader) plan(doc *archive.Document) error {
	names, met := evolve.ClassNames(l.options.Design), map[string]bool{}
	for _, saved := range doc.Objects {
		var class *model.Class
		place, found := names.Find(saved.Class)
		if found {
			class = l.options.Design.Classes[place]
		}
		switch {
		case class == nil && !met[saved.Class]:
			met[saved.Class] = true
			l.gone = append(l.gone, fmt.Sprintf("%q is no longer a class", saved.Class))
		case class == nil:
		case l.classes[class] == nil:
			return fmt.Errorf("the archive holds objects of class %s: bind it before loading", class.Name)
		default:
			l.loading[saved.ID] = &loadingObject{Object: saved, class: class}
			l.order = append(l.order, l.loading[saved.ID])
		}
	}
	return nil
}

// find is an archive.Finder. Until objects are spawned, their saved ids stand in for the new ones.
func (l *loader) find(saved ObjectID) (ObjectID, *model.Class) {
	switch o := l.loading[saved]; {
	case o == nil:
		return 0, nil
	case o.spawned == nil:
		return saved, o.class
	default:
		return o.spawned.ID(), o.class
	}
}

func (l *loader) read(use func(*loadingObject, []value.Value)) error {
	reader := archive.NewReader(l.options, l.find)
	for _, o := range l.order {
		fields, err := reader.Fields(o.Object, o.class)
		if err != nil {
			return err
		}
		use(o, fields)
	}
	l.notes = reader.Notes()
	return nil
}

func (l *loader) spawn() (Restored, error) {
	restored := Restored{IDs: make(map[ObjectID]ObjectID, len(l.order))}
	for _, o := range l.order {
		o.spawned, o.fill = l.classes[o.class].spawnBlank()
		restored.Objects = append(restored.Objects, o.spawned)
		restored.IDs[o.ID] = o.spawned.ID()
	}
	err := l.read(func(o *loadingObject, fields []value.Value) { o.fill(fields) })
	for _, o := range l.order {
		if owner := l.loading[o.Owner]; owner != nil && err == nil {
			err = o.spawned.SetOwner(owner.spawned)
		}
	}
	if err != nil { // only a serializer that changes its mind gets here
		for _, o := range restored.Objects {
			o.Destroy()
		}
		return Restored{}, err
	}
	restored.Notes = append(l.gone, l.notes...)
	return restored, nil
}
