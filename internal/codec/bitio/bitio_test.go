package bitio_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// The tests spell a stream out as a string of 0 and 1, in the order written.

func spell(w *bitio.Writer) string {
	var bits strings.Builder
	for _, b := range w.AppendBytes(nil) {
		bits.WriteString(spellBits(big.NewInt(int64(b)), 8))
	}
	return bits.String()[:w.Len()]
}

func spellBits(v *big.Int, n int) string {
	bits := make([]byte, n)
	for i := range bits {
		bits[i] = '0' + byte(v.Bit(i))
	}
	return string(bits)
}

func spellGolomb(v uint64, order uint) string {
	m := new(big.Int).Add(new(big.Int).SetUint64(v), big.NewInt(1<<order))
	top := m.BitLen() - 1
	return strings.Repeat("0", top-int(order)) + "1" + spellBits(m, top)
}

func spellVarint(v uint64) string {
	n := new(big.Int).SetUint64(v)
	return spellGolomb(uint64(n.BitLen()), 0) + spellBits(n, max(n.BitLen()-1, 0))
}

func written(bits string) *bitio.Writer {
	w := &bitio.Writer{}
	for _, bit := range bits {
		w.Bool(bit == '1')
	}
	return w
}

func reading(data []byte) *bitio.Reader {
	r := &bitio.Reader{}
	r.Reset(data)
	return r
}

// item is one number in a stream.
type item struct {
	value uint64
	bits  string
	write func(*bitio.Writer)
	read  func(*bitio.Reader) uint64
}

// anyItem favours numbers at the ends of a width.
func anyItem(t *testing.T, random *rand.Rand) item {
	width, order := uint(random.IntN(65)), uint(random.IntN(33))
	v := []uint64{random.Uint64(), math.MaxUint64, 1 << 63, math.MaxUint64 - 1<<order}[random.IntN(4)] >> (64 - width)
	if int(bitio.GolombLen(v, order)) != len(spellGolomb(v, order)) || int(bitio.VarintLen(v)) != len(spellVarint(v)) {
		t.Fatalf("a length of %d is wrong, at order %d", v, order)
	}
	return []item{
		{v, spellBits(new(big.Int).SetUint64(v), int(width)), func(w *bitio.Writer) { w.Bits(v, width) }, func(r *bitio.Reader) uint64 { return r.Bits(width) }},
		{v, spellGolomb(v, order), func(w *bitio.Writer) { w.Golomb(v, order) }, func(r *bitio.Reader) uint64 { return r.Golomb(order) }},
		{v, spellVarint(v), func(w *bitio.Writer) { w.Varint(v) }, (*bitio.Reader).Varint},
	}[random.IntN(3)]
}

func TestNumbersAreWrittenAsTheManualSaysAndReadBackUpToAnyCut(t *testing.T) {
	random, w := rand.New(rand.NewPCG(1, 2)), &bitio.Writer{}
	for range 2000 {
		w.Reset()
		items, want := make([]item, 8), ""
		for i := range items {
			items[i] = anyItem(t, random)
			items[i].write(w)
			want += items[i].bits
		}
		if got := spell(w); got != want {
			t.Fatalf("the stream is\n%s, want\n%s", got, want)
		}
		data := w.AppendBytes(nil)
		for cut := range len(data) + 1 {
			r, end := reading(data[:cut]), 0
			for _, it := range items {
				end += len(it.bits)
				got := it.read(r)
				if whole := end <= 8*cut; whole && (got != it.value || r.Err() != nil || int(r.Pos()) != end) ||
					!whole && (got != 0 || !errors.Is(r.Err(), bitio.ErrShort)) {
					t.Fatalf("%d, which ends at bit %d of %d, reads as %d with the error %v", it.value, end, 8*cut, got, r.Err())
				}
			}
		}
	}
}

func TestBytesFillFromTheLowestBitAndArePaddedWithZeros(t *testing.T) {
	w := written("101")
	w.Text("é")
	data := w.AppendBytes([]byte{0xff})
	if want := []byte{0xff, 0x1d, 0x4e, 0x05}; !slices.Equal(data, want) {
		t.Errorf("the bytes are %x, want %x", data, want)
	}
	r := reading(data[1:])
	if got := fmt.Sprint(r.Bool(), r.Bits(2), []string{r.Text(2)}, r.Left()); got != "true 2 [é] 5" {
		t.Errorf("they read as %s", got)
	}
}

func TestWhatCannotBeReadStopsTheReaderWithItsFirstError(t *testing.T) {
	zeros, ones := strings.Repeat("0", 64), strings.Repeat("1", 64)
	for name, c := range map[string]struct {
		bits string
		read func(*bitio.Reader)
		want error
	}{
		"a code of too many zeros": {zeros + "01", func(r *bitio.Reader) { r.Golomb(0) }, bitio.ErrOverflow},
		"a code for 2^64":          {zeros + "11" + zeros, func(r *bitio.Reader) { r.Golomb(0) }, bitio.ErrOverflow},
		"a varint of 65 bits":      {spellGolomb(65, 0), func(r *bitio.Reader) { r.Varint() }, bitio.ErrOverflow},
		"a huge text":              {"", func(r *bitio.Reader) { r.Text(math.MaxInt) }, bitio.ErrShort},
		"a negative text":          {"", func(r *bitio.Reader) { r.Text(-1) }, bitio.ErrShort},
		"a copy past the end":      {"", func(r *bitio.Reader) { r.CopyTo(&bitio.Writer{}, 65) }, bitio.ErrShort},
	} {
		r := reading(written(c.bits + ones).AppendBytes(nil))
		c.read(r)
		r.Fail(errors.New("a later error"))
		if after := r.Bits(1) + r.Golomb(3) + r.Varint(); !errors.Is(r.Err(), c.want) || after != 0 || r.Left() != 0 {
			t.Errorf("after %s the error is %v, and reads give %d", name, r.Err(), after)
		}
	}
}

func TestAnyRunOfBitsIsCopiedToAnyPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	noise := func(n int) (bits string) {
		for range n {
			bits += fmt.Sprint(random.IntN(2))
		}
		return bits
	}
	for range 3000 {
		before, source := noise(random.IntN(70)), noise(random.IntN(260))
		from := random.IntN(len(source)+1) * random.IntN(2)
		n := random.IntN(len(source) - from + 1)
		want := before + source[from:from+n] + "0"

		direct, through := written(before), written(before)
		direct.Copy(written(source), unit.Bits(from), unit.Bits(n))
		r := reading(written(source).AppendBytes(nil))
		r.CopyTo(&bitio.Writer{}, unit.Bits(from))
		r.CopyTo(through, unit.Bits(n))
		for _, w := range []*bitio.Writer{direct, through} {
			if w.Bool(false); spell(w) != want {
				t.Fatalf("%d bits from %d give\n%s, want\n%s", n, from, spell(w), want)
			}
		}
	}
}

func TestZigzagKeepsSmallNumbersSmall(t *testing.T) {
	for v, want := range map[int64]uint64{0: 0, -1: 1, 1: 2, -2: 3, math.MaxInt64: math.MaxUint64 - 1, math.MinInt64: math.MaxUint64} {
		if bitio.Zigzag(v) != want || bitio.Unzigzag(want) != v {
			t.Errorf("%d folds to %d, and %d unfolds to %d", v, bitio.Zigzag(v), want, bitio.Unzigzag(want))
		}
	}
}

func describe(w *bitio.Writer) string {
	var spans []string
	for _, s := range w.Spans() {
		spans = append(spans, fmt.Sprintf("%s%s %d+%d", strings.Repeat(">", s.Depth), s.Label.Name, s.Start, s.Bits))
	}
	return strings.Join(spans, ", ")
}

func TestSpansFollowTheDetailAndAreCutWithACopy(t *testing.T) {
	source := func(detail trace.Detail) *bitio.Writer {
		w := &bitio.Writer{Detail: detail}
		w.Begin(trace.Header)
		w.Bits(0, 4)
		w.Begin(trace.Masks)
		w.Bits(0, 6)
		w.End()
		w.End()
		w.Begin(trace.Padding)
		w.End()
		w.Begin(trace.Spawns)
		w.Bits(0, 5)
		w.End()
		return w
	}
	for detail, want := range map[trace.Detail][2]string{
		trace.Off:     {"", ""},
		trace.Totals:  {"header 0+10, spawns 10+5", "header 1+4, spawns 5+2"},
		trace.Members: {"header 0+10, >masks 4+6, spawns 10+5", "header 1+4, >masks 1+4, spawns 5+2"},
	} {
		copied, fine := written("1"), source(trace.Members)
		copied.Detail = detail
		copied.CopyTraced(fine, 6, 6, fine.Spans())
		if got := [2]string{describe(source(detail)), describe(copied)}; got != want {
			t.Errorf("at detail %d the spans are %q, want %q", detail, got, want)
		}
	}
}
