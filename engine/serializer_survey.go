package engine

import "github.com/repwright/repwright/internal/codec/layout"

var _ layout.Surveyor = dynamicServer{}

func (d dynamicServer) Survey() []*layout.Fit { return d.s.layout.Survey() }
