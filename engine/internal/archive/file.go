// Package archive is the format of save archives: objects' `save` fields at full precision, tagged by name so
// that they outlive changes to the schema.
//
// A file is the 8 bytes "REPWSAV\n", a version byte, the body's length in 4 bytes, the body, and a CRC-32C of
// all that in 4 bytes. Numbers are little-endian. The body is a Document in CBOR.
package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"github.com/repwright/repwright/internal/unit"
)

const (
	magic      = "REPWSAV\n"
	version    = 1
	headerSize = len(magic) + 1 + 4

	// MaxBody is the size in bytes of the largest body that is written or read.
	MaxBody = 1 << 30
)

// The CBOR tags that keep apart values which would otherwise look alike. They mean this in an archive only.
const (
	refTag    = 0x72770 + iota // an object's id
	mapTag                     // a list of keys and values in turn
	oneOfTag                   // a struct's name and its members
	customTag                  // a serializer's name, and the bytes of its own save step
)

// Document is an archive's content.
type Document struct {
	Design  string   `cbor:"design"` // its name, for people
	Objects []Object `cbor:"objects"`
}

// Object is one saved object. Its fields stay encoded until Reader.Fields, so that only one object at a time
// is held as a tree.
type Object struct {
	ID     unit.ObjectID   `cbor:"id"`
	Class  string          `cbor:"class"`
	Owner  unit.ObjectID   `cbor:"owner,omitempty"`
	Fields cbor.RawMessage `cbor:"fields"`
}

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)

	encoder = must(cbor.EncOptions{Sort: cbor.SortCoreDeterministic, ShortestFloat: cbor.ShortestFloat16}.EncMode())
	decoder = must(cbor.DecOptions{
		DupMapKey:        cbor.DupMapKeyEnforcedAPF,
		IndefLength:      cbor.IndefLengthForbidden,
		IntDec:           cbor.IntDecConvertSignedOrBigInt,
		UTF8:             cbor.UTF8DecodeInvalid, // a Go string may hold any bytes
		DefaultMapType:   reflect.TypeFor[map[string]any](),
		MaxNestedLevels:  512,
		MaxArrayElements: MaxBody,
		MaxMapPairs:      MaxBody,
	}.DecMode())
)

// must is for options that are constants of this file.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Bytes returns the document's file. The same document always gives the same bytes.
func (d *Document) Bytes() ([]byte, error) {
	body, err := encoder.Marshal(d)
	if err != nil {
		return nil, err
	}
	if len(body) > MaxBody {
		return nil, fmt.Errorf("the archive would be larger than %d bytes", MaxBody)
	}
	return Seal(body), nil
}

// Seal puts the header and the checksum round a body.
func Seal(body []byte) []byte {
	file := append(make([]byte, 0, headerSize+len(body)+crc32.Size), magic...)
	file = append(binary.LittleEndian.AppendUint32(append(file, version), uint32(len(body))), body...)
	return binary.LittleEndian.AppendUint32(file, crc32.Checksum(file, castagnoli))
}

// Read reads one archive and no further, so other data may follow it in the stream.
func Read(r io.Reader) (*Document, error) {
	body, err := unseal(r)
	if err != nil {
		return nil, err
	}
	d := new(Document)
	if err := decoder.Unmarshal(body, d); err != nil {
		return nil, damaged(err)
	}
	if err := d.checkIDs(); err != nil {
		return nil, damaged(err)
	}
	return d, nil
}

func damaged(cause error) error { return fmt.Errorf("the archive is damaged: %w", cause) }

var errCut = errors.New("the archive is cut short")

func unseal(r io.Reader) ([]byte, error) {
	var file bytes.Buffer // grows with what arrives, not with what the header claims
	take := func(n int) error {
		_, err := io.CopyN(&file, r, int64(n))
		if errors.Is(err, io.EOF) {
			return errCut
		}
		return err
	}
	err := take(headerSize)
	if n := min(file.Len(), len(magic)); string(file.Bytes()[:n]) != magic[:n] {
		return nil, errors.New("not a save archive")
	}
	if err != nil {
		return nil, err
	}
	v := file.Bytes()[len(magic)]
	if v != version {
		return nil, fmt.Errorf("the archive has version %d, and this build reads version %d", v, version)
	}
	length := binary.LittleEndian.Uint32(file.Bytes()[len(magic)+1:])
	if length > MaxBody {
		return nil, damaged(fmt.Errorf("it claims %d bytes, and the limit is %d", length, MaxBody))
	}
	if err := take(int(length) + crc32.Size); err != nil {
		return nil, err
	}
	covered, sum := file.Bytes()[:file.Len()-crc32.Size], file.Bytes()[file.Len()-crc32.Size:]
	if crc32.Checksum(covered, castagnoli) != binary.LittleEndian.Uint32(sum) {
		return nil, damaged(errors.New("its checksum is wrong"))
	}
	return covered[headerSize:], nil
}

// checkIDs refuses what no server writes: a missing or repeated id, or owners that go round in a circle.
func (d *Document) checkIDs() error {
	owners := make(map[unit.ObjectID]unit.ObjectID, len(d.Objects))
	for _, o := range d.Objects {
		if _, seen := owners[o.ID]; seen || o.ID == 0 {
			return fmt.Errorf("object id %d is repeated or null", o.ID)
		}
		owners[o.ID] = o.Owner
	}
	reachedFrom := make(map[unit.ObjectID]unit.ObjectID, len(d.Objects))
	for _, o := range d.Objects {
		id := o.ID
		for id != 0 && reachedFrom[id] == 0 {
			reachedFrom[id] = o.ID
			id = owners[id]
			if reachedFrom[id] == o.ID {
				return fmt.Errorf("object %d owns itself", id)
			}
		}
	}
	return nil
}
