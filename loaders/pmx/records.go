package pmx

import (
	"github.com/kazami/kazami/loaders/internal/physics"
	"github.com/kazami/kazami/loaders/internal/wire"
)

// skinFields is how many bones and weights each kind of skinning stores.
var skinFields = [...]struct{ bones, weights int }{
	BDEF1: {1, 0}, BDEF2: {2, 1}, BDEF4: {4, 4}, SDEF: {2, 1}, QDEF: {4, 4},
}

func (c *codec) vertex(v *Vertex) {
	c.Floats(v.Position[:])
	c.Floats(v.Normal[:])
	c.Floats(v.UV[:])
	for i := range c.ExtraUVs {
		c.Floats(c.extra(v).UVs[i][:])
	}
	if c.U8((*uint8)(&v.Skinning)); v.Skinning > QDEF {
		c.Failf("unknown kind of skinning %d", v.Skinning)
		return
	}
	fields := skinFields[v.Skinning]
	for i := range fields.bones {
		c.index(&v.Bones[i], c.BoneWidth)
	}
	c.Floats(v.Weights[:fields.weights])
	if v.Skinning == SDEF {
		extra := c.extra(v)
		c.Floats(extra.C[:])
		c.Floats(extra.R0[:])
		c.Floats(extra.R1[:])
	}
	c.Float(&v.EdgeScale)
}

// extra returns where a vertex's rarer fields go to or come from.
func (c *codec) extra(v *Vertex) *VertexExtra {
	extra := v.Extra
	if extra == nil {
		if extra = new(VertexExtra); c.Reading() {
			v.Extra = extra
		}
	}
	return extra
}

func (c *codec) surface(s *Shading) {
	c.Floats(s.Diffuse[:])
	c.Floats(s.Specular[:])
	c.Float(&s.Shininess)
	c.Floats(s.Ambient[:])
}

func (c *codec) edge(s *Shading) {
	c.Floats(s.EdgeColor[:])
	c.Float(&s.EdgeSize)
}

func (c *codec) material(m *Material) {
	c.names(&m.Names)
	c.surface(&m.Shading)
	c.U8(&m.Flags)
	c.edge(&m.Shading)
	c.index(&m.Texture, c.TextureWidth)
	c.index(&m.Sphere, c.TextureWidth)
	c.U8(&m.SphereMode)
	if c.choice(&m.SharedToon, "kind of toon"); m.SharedToon {
		c.index(&m.Toon, 1)
	} else {
		c.index(&m.Toon, c.TextureWidth)
	}
	c.text(&m.Memo)
	c.U32(&m.IndexCount)
}

func (c *codec) bone(b *Bone) {
	c.names(&b.Names)
	c.Floats(b.Position[:])
	c.index(&b.Parent, c.BoneWidth)
	c.Signed(&b.Layer, 4)
	if c.U16(&b.Flags); b.Flags&TailIsBone != 0 {
		c.index(&b.TailBone, c.BoneWidth)
	} else {
		c.Floats(b.TailOffset[:])
	}
	if b.Flags&(InheritsRotation|InheritsTranslation) != 0 {
		c.index(&b.Source, c.BoneWidth)
		c.Float(&b.Ratio)
	}
	if b.Flags&HasFixedAxis != 0 {
		c.Floats(b.FixedAxis[:])
	}
	if b.Flags&HasLocalAxes != 0 {
		c.Floats(b.LocalX[:])
		c.Floats(b.LocalZ[:])
	}
	if b.Flags&HasOutsideParent != 0 {
		c.Signed(&b.OutsideKey, 4)
	}
	if b.Flags&HasIK != 0 {
		c.index(&b.IK.Tip, c.BoneWidth)
		c.Signed(&b.IK.Iterations, 4)
		c.Float(&b.IK.StepAngle)
		wire.List(c.Codec, &b.IK.Links, objects(2), c.link)
	}
}

func (c *codec) link(l *Link) {
	c.index(&l.Bone, c.BoneWidth)
	if c.Bool(&l.Limited); l.Limited {
		c.Floats(l.Min[:])
		c.Floats(l.Max[:])
	}
}

func (c *codec) morph(m *Morph) {
	c.names(&m.Names)
	c.U8(&m.Panel)
	switch c.U8((*uint8)(&m.Kind)); m.Kind {
	case GroupMorph, FlipMorph:
		wire.List(c.Codec, &m.Members, objects(5), func(o *Member) {
			c.index(&o.Morph, c.MorphWidth)
			c.Float(&o.Weight)
		})
	case VertexMorph:
		wire.List(c.Codec, &m.Vertices, perVertex(13), func(o *VertexOffset) {
			c.vertexIndex(&o.Vertex)
			c.Floats(o.Offset[:])
		})
	case BoneMorph:
		wire.List(c.Codec, &m.Bones, objects(29), func(o *BoneOffset) {
			c.index(&o.Bone, c.BoneWidth)
			c.Floats(o.Position[:])
			c.Floats(o.Rotation[:])
		})
	case UVMorph, ExtraUV1Morph, ExtraUV2Morph, ExtraUV3Morph, ExtraUV4Morph:
		wire.List(c.Codec, &m.UVs, perVertex(17), func(o *UVOffset) {
			c.vertexIndex(&o.Vertex)
			c.Floats(o.Offset[:])
		})
	case MaterialMorph:
		wire.List(c.Codec, &m.Materials, objects(114), c.materialOffset)
	case ImpulseMorph:
		wire.List(c.Codec, &m.Impulses, objects(26), func(o *Impulse) {
			c.index(&o.Body, c.BodyWidth)
			c.Bool(&o.Local)
			c.Floats(o.Velocity[:])
			c.Floats(o.Torque[:])
		})
	default:
		c.Failf("unknown kind of morph %d", m.Kind)
	}
}

func (c *codec) materialOffset(o *MaterialOffset) {
	c.index(&o.Material, c.MaterialWidth)
	c.Bool(&o.Add)
	c.surface(&o.Shading)
	c.edge(&o.Shading)
	c.Floats(o.TextureTint[:])
	c.Floats(o.SphereTint[:])
	c.Floats(o.ToonTint[:])
}

func (c *codec) frame(f *Frame) {
	c.names(&f.Names)
	c.Bool(&f.Special)
	wire.List(c.Codec, &f.Items, objects(2), func(item *FrameItem) {
		if c.choice(&item.IsMorph, "kind of item"); item.IsMorph {
			c.index(&item.Index, c.MorphWidth)
		} else {
			c.index(&item.Index, c.BoneWidth)
		}
	})
}

func (c *codec) body(b *Body) {
	c.names(&b.Names)
	c.index(&b.Bone, c.BoneWidth)
	physics.MoveSolid(c.Codec, &b.Solid)
}

func (c *codec) joint(j *Joint) {
	c.names(&j.Names)
	c.U8((*uint8)(&j.Kind))
	c.index(&j.A, c.BodyWidth)
	c.index(&j.B, c.BodyWidth)
	physics.MoveConstraint(c.Codec, &j.Constraint)
}

func (c *codec) softBody(s *SoftBody) {
	c.names(&s.Names)
	c.U8(&s.Shape)
	c.index(&s.Material, c.MaterialWidth)
	c.U8(&s.Group)
	c.U16(&s.Mask)
	c.U8(&s.Flags)
	c.Bytes(s.Parameters[:])
	wire.List(c.Codec, &s.Anchors, perVertex(3), func(a *Anchor) {
		c.index(&a.Body, c.BodyWidth)
		c.vertexIndex(&a.Vertex)
		c.Bool(&a.Near)
	})
	wire.List(c.Codec, &s.Pinned, perVertex(1), c.vertexIndex)
}
