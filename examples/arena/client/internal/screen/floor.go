package screen

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/arena/internal/game"
	"github.com/repwright/repwright/examples/arena/internal/player"
)

var (
	groundColor = color.NRGBA{R: 0x1c, G: 0x22, B: 0x2b, A: 0xff}
	pillarColor = color.NRGBA{R: 0x4a, G: 0x55, B: 0x66, A: 0xff}
	ownColor    = color.NRGBA{R: 0x56, G: 0xb4, B: 0xe9, A: 0xff}
	enemyColor  = color.NRGBA{R: 0xe6, G: 0x9f, B: 0x00, A: 0xff}
	boltColor   = color.NRGBA{R: 0xf0, G: 0xe4, B: 0x42, A: 0xff}
	healthColor = color.NRGBA{R: 0x00, G: 0xbe, B: 0x8a, A: 0xff}
)

// floor is the arena from above, scaled to fit, with +y up.
type floor struct {
	widget.BaseWidget
	scene   player.Scene
	pointer engine.Vec2
	pressed bool
	onPress func()
}

func newFloor() *floor {
	f := &floor{}
	f.ExtendBaseWidget(f)
	return f
}

// scale returns the pixels in a unit.
func (f *floor) scale() float32 {
	return min(f.Size().Width/(2*game.HalfWidth), f.Size().Height/(2*game.HalfHeight))
}

func (f *floor) toScreen(at engine.Vec2) fyne.Position {
	return fyne.NewPos(f.Size().Width/2+float32(at.X)*f.scale(), f.Size().Height/2-float32(at.Y)*f.scale())
}

func (f *floor) MouseMoved(e *desktop.MouseEvent) {
	f.pointer.X = float64((e.Position.X - f.Size().Width/2) / f.scale())
	f.pointer.Y = float64((f.Size().Height/2 - e.Position.Y) / f.scale())
}

func (f *floor) MouseIn(e *desktop.MouseEvent) { f.MouseMoved(e) }
func (f *floor) MouseOut()                     { f.pressed = false }
func (f *floor) MouseUp(*desktop.MouseEvent)   { f.pressed = false }
func (f *floor) Cursor() desktop.Cursor        { return desktop.CrosshairCursor }

func (f *floor) MouseDown(*desktop.MouseEvent) {
	f.pressed = true
	f.onPress()
}

func (f *floor) CreateRenderer() fyne.WidgetRenderer { return &painter{floor: f} }

// painter draws the scene afresh each frame, out of canvas objects that it reuses.
type painter struct {
	floor   *floor
	objects []fyne.CanvasObject
	boxes   pool[canvas.Rectangle]
	names   pool[canvas.Text]
}

func (p *painter) Objects() []fyne.CanvasObject { return p.objects }
func (p *painter) MinSize() fyne.Size           { return fyne.NewSize(320, 200) }
func (p *painter) Layout(fyne.Size)             { p.Refresh() }
func (p *painter) Destroy()                     {}

func (p *painter) Refresh() {
	p.objects, p.boxes.used, p.names.used = p.objects[:0], 0, 0
	scene := p.floor.scene
	p.box(engine.Vec2{}, 2*game.HalfWidth, 2*game.HalfHeight, 0, groundColor)
	for _, pillar := range scene.Pillars {
		p.disc(pillar.Position, pillar.Radius, pillarColor)
	}
	for _, at := range scene.Medkits {
		p.box(at, 1.4, 0.45, 0, healthColor)
		p.box(at, 0.45, 1.4, 0, healthColor)
	}
	for _, at := range scene.Bolts {
		p.disc(at, 0.22, boltColor)
	}
	for _, pawn := range scene.Others {
		p.pawn(pawn, enemyColor)
	}
	if scene.Playing {
		p.pawn(scene.Own, ownColor)
	}
	canvas.Refresh(p.floor)
}

func (p *painter) pawn(pawn game.Pawn, fill color.Color) {
	p.disc(pawn.Position, game.PawnRadius, fill)
	p.disc(game.Ahead(pawn.Position, pawn.Aim, game.PawnRadius+0.2), 0.3, fill)
	p.box(game.Ahead(pawn.Position, -90, 1.5), 2*float64(pawn.Health)/game.FullHealth, 0.25, 0, healthColor)

	name := p.names.next()
	if name.Text != pawn.Name || name.Color != fill {
		name.Text, name.Color, name.TextSize = pawn.Name, fill, 12
		name.Resize(name.MinSize())
		name.Refresh()
	}
	name.Move(p.floor.toScreen(game.Ahead(pawn.Position, 90, 1.2)).SubtractXY(name.Size().Width/2, name.Size().Height))
	p.objects = append(p.objects, name)
}

func (p *painter) disc(centre engine.Vec2, radius float64, fill color.Color) {
	p.box(centre, 2*radius, 2*radius, radius, fill)
}

func (p *painter) box(centre engine.Vec2, width, height, corner float64, fill color.Color) {
	box, scale := p.boxes.next(), p.floor.scale()
	size := fyne.NewSize(float32(width)*scale, float32(height)*scale)
	box.FillColor, box.CornerRadius = fill, float32(corner)*scale
	box.Resize(size)
	box.Move(p.floor.toScreen(centre).SubtractXY(size.Width/2, size.Height/2))
	p.objects = append(p.objects, box)
}

type pool[T any] struct {
	all  []*T
	used int
}

func (p *pool[T]) next() *T {
	if p.used == len(p.all) {
		p.all = append(p.all, new(T))
	}
	p.used++
	return p.all[p.used-1]
}
