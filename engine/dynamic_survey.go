package engine

import "github.com/repwright/repwright/internal/codec/wire2"

var _ wire2.Surveyor = dynamicServer{}

func (d dynamicServer) Survey() (*wire2.Survey, error) { return d.s.core.Survey() }
