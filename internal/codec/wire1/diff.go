package wire1

import (
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
)

// The search for moved items takes time in the square of the edits that it allows. It allows this many beyond
// the difference in length, up to a limit.
const (
	spareEdits = 256
	mostEdits  = 1024
)

// scripts returns one or two ways to turn base into now, built in first and second. The second may be nil.
func (l *list) scripts(ctx *Context, base, now *state.Blob, first, second script) [2]script {
	if l.key != nil {
		return [2]script{l.mergeByKey(base, now, first)}
	}
	d := differ{list: l, base: base, now: now, n: base.Count, m: now.Count}
	for d.n > 0 && d.m > 0 && d.same(0, 0) {
		d.start, d.n, d.m = d.start+1, d.n-1, d.m-1
	}
	tail := 0
	for d.n > 0 && d.m > 0 && d.same(d.n-1, d.m-1) {
		tail, d.n, d.m = tail+1, d.n-1, d.m-1
	}
	first, patched := d.inPlace(first.with(keep, d.start))
	found := [2]script{first.with(keep, tail)}
	if patched > 1 || patched == 1 && d.n != d.m {
		shifted, ok := d.shortest(ctx, second.with(keep, d.start))
		if ok {
			found[1] = shifted.with(keep, tail)
		}
	}
	return found
}

func (l *list) mergeByKey(base, now *state.Blob, s script) script {
	from, to := 0, 0
	for from < base.Count && to < now.Count {
		old, row := l.At(base, from), l.At(now, to)
		e := edit{patch, 1}
		order := l.CompareKeys(old, row)
		switch {
		case order < 0:
			e.op = drop
		case order > 0:
			e.op = insert
		case old.Equal(row):
			e.op = keep
		}
		s = s.with(e.op, 1)
		from, to = e.advance(from, to)
	}
	return s.with(insert, now.Count-to)
}

// differ compares n items of base with m of now, both from start.
type differ struct {
	list        *list
	base, now   *state.Blob
	start, n, m int
}

func (d *differ) same(i, j int) bool {
	return d.list.At(d.base, d.start+i).Equal(d.list.At(d.now, d.start+j))
}

// inPlace pairs the items by index, which suits a list whose items change where they are.
func (d *differ) inPlace(s script) (_ script, patched int) {
	both := min(d.n, d.m)
	for i := range both {
		if d.same(i, i) {
			s = s.with(keep, 1)
		} else {
			s = s.with(patch, 1)
			patched++
		}
	}
	return s.with(drop, d.n-both).with(insert, d.m-both), patched
}

// frontiers holds, for each count of edits e and each diagonal k = i - j in -e, -e+2 ... e, how far into the
// baseline e drops and inserts can reach.
type frontiers []int

func (f frontiers) at(e, k int) *int { return &f[e*(e+1)/2+(k+e)/2] }

// byInsert reports whether the best path to diagonal k in e edits ends with an insert rather than a drop.
func (f frontiers) byInsert(e, k int) bool {
	return k == -e || k != e && *f.at(e-1, k-1) < *f.at(e-1, k+1)
}

// entry returns where in the baseline that path is, just after its last edit.
func (f frontiers) entry(e, k int) int {
	switch {
	case e == 0:
		return 0
	case f.byInsert(e, k):
		return *f.at(e-1, k+1)
	}
	return *f.at(e-1, k-1) + 1
}

// shortest finds the fewest drops and inserts by Myers's greedy algorithm, which suits a list whose items shift.
func (d *differ) shortest(ctx *Context, s script) (_ script, ok bool) {
	limit := min(d.n+d.m, max(d.n-d.m, d.m-d.n)+spareEdits, mostEdits)
	f := frontiers(ctx.Ints.Push((limit + 1) * (limit + 2) / 2))
	defer ctx.Ints.Pop(f)
	for e := 0; e <= limit; e++ {
		for k := -e; k <= e; k += 2 {
			i := f.entry(e, k)
			for i < d.n && i-k < d.m && d.same(i, i-k) {
				i++
			}
			*f.at(e, k) = i
			if i == d.n && i-k == d.m {
				return f.retrace(ctx, e, k, s), true
			}
		}
	}
	return nil, false
}

// retrace appends the path that ends on diagonal k after e edits. Drops and inserts that meet become patches.
func (f frontiers) retrace(ctx *Context, e, k int, s script) script {
	path := ctx.edits.Push(2*e + 1)[:0]
	for ; e > 0; e-- {
		path = append(path, edit{keep, *f.at(e, k) - f.entry(e, k)})
		if f.byInsert(e, k) {
			path, k = append(path, edit{insert, 1}), k+1
		} else {
			path, k = append(path, edit{drop, 1}), k-1
		}
	}
	path = append(path, edit{keep, *f.at(0, 0)})
	var dropped, inserted int
	flush := func() {
		both := min(dropped, inserted)
		s = s.with(patch, both).with(drop, dropped-both).with(insert, inserted-both)
		dropped, inserted = 0, 0
	}
	for _, step := range slices.Backward(path) {
		switch {
		case step.op == drop:
			dropped++
		case step.op == insert:
			inserted++
		case step.run > 0:
			flush()
			s = s.with(keep, step.run)
		}
	}
	flush()
	ctx.edits.Pop(path)
	return s
}
