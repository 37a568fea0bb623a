package linkage

import "github.com/kazami/kazami/rig"

// symmetric is a symmetric 3×3 matrix.
type symmetric struct{ xx, yy, zz, xy, xz, yz float64 }

func (m *symmetric) times(v rig.Vec3) rig.Vec3 {
	return rig.Vec3{X: m.xx*v.X + m.xy*v.Y + m.xz*v.Z, Y: m.xy*v.X + m.yy*v.Y + m.yz*v.Z, Z: m.xz*v.X + m.yz*v.Y + m.zz*v.Z}
}

// addOuter adds k·v·vᵀ.
func (m *symmetric) addOuter(v rig.Vec3, k float64) {
	x, y := k*v.X, k*v.Y
	m.xx += x * v.X
	m.yy += y * v.Y
	m.zz += k * v.Z * v.Z
	m.xy += x * v.Y
	m.xz += x * v.Z
	m.yz += y * v.Z
}

func (m *symmetric) addDiagonal(k float64) {
	m.xx += k
	m.yy += k
	m.zz += k
}

// axes is a rotation as the directions that it gives X, Y and Z.
type axes struct{ x, y, z rig.Vec3 }

// set takes a quaternion of any length above zero, with scale 2 over its squared length.
func (m *axes) set(q rig.Quat, scale float64) {
	x, y, z := q.X*scale, q.Y*scale, q.Z*scale
	xx, yy, zz, xy, xz, yz, wx, wy, wz := q.X*x, q.Y*y, q.Z*z, q.X*y, q.X*z, q.Y*z, q.W*x, q.W*y, q.W*z
	m.x = rig.Vec3{X: 1 - yy - zz, Y: xy + wz, Z: xz - wy}
	m.y = rig.Vec3{X: xy - wz, Y: 1 - xx - zz, Z: yz + wx}
	m.z = rig.Vec3{X: xz + wy, Y: yz - wx, Z: 1 - xx - yy}
}

func (m *axes) apply(v rig.Vec3) rig.Vec3 {
	return rig.Vec3{X: m.x.X*v.X + m.y.X*v.Y + m.z.X*v.Z, Y: m.x.Y*v.X + m.y.Y*v.Y + m.z.Y*v.Z, Z: m.x.Z*v.X + m.y.Z*v.Y + m.z.Z*v.Z}
}

// block is the energy of a link and of all that hangs from it, as a quadratic in the shift p of its pivot and
// in its turn θ: ½·pᵀAp + pᵀBθ + ½·θᵀCθ − f·p − t·θ. The rows of B are bx, by and bz.
type block struct {
	a, c       symmetric
	bx, by, bz rig.Vec3
	f, t       rig.Vec3
}

// setMass makes it the energy of a mass at r from the pivot, under a force.
func (b *block) setMass(mass, inertia float64, r, force rig.Vec3) {
	x, y, z := mass*r.X, mass*r.Y, mass*r.Z
	xx, yy, zz := x*r.X, y*r.Y, z*r.Z
	b.a.xx, b.a.yy, b.a.zz, b.a.xy, b.a.xz, b.a.yz = mass, mass, mass, 0, 0, 0
	b.bx, b.by, b.bz = rig.Vec3{Y: z, Z: -y}, rig.Vec3{X: -z, Z: x}, rig.Vec3{X: y, Y: -x}
	b.c.xx, b.c.yy, b.c.zz, b.c.xy, b.c.xz, b.c.yz = inertia+yy+zz, inertia+xx+zz, inertia+xx+yy, -x*r.Y, -x*r.Z, -y*r.Z
	b.f, b.t = force, r.Cross(force)
}

// push adds a force along the unit vector n, at r from the pivot, that fades at that stiffness as the point gives way.
func (b *block) push(r, n rig.Vec3, stiffness, force float64) {
	lever := r.Cross(n)
	b.a.addOuter(n, stiffness)
	b.c.addOuter(lever, stiffness)
	b.bx = b.bx.Add(lever.Scale(stiffness * n.X))
	b.by = b.by.Add(lever.Scale(stiffness * n.Y))
	b.bz = b.bz.Add(lever.Scale(stiffness * n.Z))
	b.f, b.t = b.f.Add(n.Scale(force)), b.t.Add(lever.Scale(force))
}

// drag adds a force at r from the pivot that fades at that stiffness whichever way the point moves.
func (b *block) drag(r rig.Vec3, stiffness float64, force rig.Vec3) {
	x, y, z := stiffness*r.X, stiffness*r.Y, stiffness*r.Z
	b.a.addDiagonal(stiffness)
	b.c.addDiagonal(x*r.X + y*r.Y + z*r.Z)
	b.c.addOuter(r, -stiffness)
	b.bx.Y, b.bx.Z, b.by.X, b.by.Z, b.bz.X, b.bz.Y = b.bx.Y+z, b.bx.Z-y, b.by.X-z, b.by.Z+x, b.bz.X+y, b.bz.Y-x
	b.f, b.t = b.f.Add(force), b.t.Add(r.Cross(force))
}

// twist adds a spring that wants a turn by that angle about a unit axis.
func (b *block) twist(axis rig.Vec3, stiffness, angle float64) {
	b.c.addOuter(axis, stiffness)
	b.t = b.t.Add(axis.Scale(stiffness * angle))
}

// response gives a link's turn from the shift p of its pivot and the turn φ of its parent: e + W·φ − U·p.
type response struct{ e, ux, uy, uz, wx, wy, wz rig.Vec3 }

func (r *response) to(p, parent rig.Vec3) rig.Vec3 {
	return r.e.Add(r.wx.Scale(parent.X)).Add(r.wy.Scale(parent.Y)).Add(r.wz.Scale(parent.Z)).
		Sub(r.ux.Scale(p.X)).Sub(r.uy.Scale(p.Y)).Sub(r.uz.Scale(p.Z))
}

// invert sets inverse to that of C + k.
func (b *block) invert(k, inverse *symmetric) {
	xx, yy, zz, xy, xz, yz := b.c.xx+k.xx, b.c.yy+k.yy, b.c.zz+k.zz, b.c.xy+k.xy, b.c.xz+k.xz, b.c.yz+k.yz
	cxx, cxy, cxz := yy*zz-yz*yz, xz*yz-xy*zz, xy*yz-xz*yy
	scale := 1 / (xx*cxx + xy*cxy + xz*cxz)
	inverse.xx, inverse.yy, inverse.zz = cxx*scale, (xx*zz-xz*xz)*scale, (xx*yy-xy*xy)*scale
	inverse.xy, inverse.xz, inverse.yz = cxy*scale, cxz*scale, (xy*xz-xx*yz)*scale
}

// solveRoot is eliminate for a link whose pivot and parent stay where they are.
func (b *block) solveRoot(k *symmetric, torque rig.Vec3, r *response) {
	var inverse symmetric
	b.invert(k, &inverse)
	r.e = inverse.times(b.t.Add(torque))
}

// eliminate takes the link's turn out of the block, given the stiffness k and the torque of its joint. The
// block is then a quadratic in the shift of the same pivot and in the parent's turn.
func (b *block) eliminate(k *symmetric, torque rig.Vec3, r *response) {
	var inverse symmetric
	b.invert(k, &inverse)
	r.e = inverse.times(b.t.Add(torque))
	r.ux, r.uy, r.uz = inverse.times(b.bx), inverse.times(b.by), inverse.times(b.bz)
	kx, ky, kz := rig.V(k.xx, k.xy, k.xz), rig.V(k.xy, k.yy, k.yz), rig.V(k.xz, k.yz, k.zz)
	r.wx, r.wy, r.wz = inverse.times(kx), inverse.times(ky), inverse.times(kz)

	b.f = b.f.Sub(rig.V(b.bx.Dot(r.e), b.by.Dot(r.e), b.bz.Dot(r.e)))
	b.t = k.times(r.e).Sub(torque)
	b.a.xx -= b.bx.Dot(r.ux)
	b.a.yy -= b.by.Dot(r.uy)
	b.a.zz -= b.bz.Dot(r.uz)
	b.a.xy -= b.bx.Dot(r.uy)
	b.a.xz -= b.bx.Dot(r.uz)
	b.a.yz -= b.by.Dot(r.uz)
	b.bx, b.by, b.bz = k.times(r.ux), k.times(r.uy), k.times(r.uz)
	b.c.xx, b.c.yy, b.c.zz = k.xx-kx.Dot(r.wx), k.yy-ky.Dot(r.wy), k.zz-kz.Dot(r.wz)
	b.c.xy, b.c.xz, b.c.yz = k.xy-kx.Dot(r.wy), k.xz-kx.Dot(r.wz), k.yz-ky.Dot(r.wz)
}

// swap exchanges the parts of the shift and the turn, so that eliminate serves for a sliding joint.
func (b *block) swap() {
	b.a, b.c, b.f, b.t = b.c, b.a, b.t, b.f
	b.bx, b.by, b.bz = rig.V(b.bx.X, b.by.X, b.bz.X), rig.V(b.bx.Y, b.by.Y, b.bz.Y), rig.V(b.bx.Z, b.by.Z, b.bz.Z)
}

// addChild adds an eliminated block whose pivot lies at r from this one's.
func (b *block) addChild(child *block, r rig.Vec3) {
	a := &child.a
	bx := child.bx.Add(r.Cross(rig.V(a.xx, a.xy, a.xz)))
	by := child.by.Add(r.Cross(rig.V(a.xy, a.yy, a.yz)))
	bz := child.bz.Add(r.Cross(rig.V(a.xz, a.yz, a.zz)))
	b.a.xx += a.xx
	b.a.yy += a.yy
	b.a.zz += a.zz
	b.a.xy += a.xy
	b.a.xz += a.xz
	b.a.yz += a.yz
	b.bx, b.by, b.bz = b.bx.Add(bx), b.by.Add(by), b.bz.Add(bz)
	// With S·θ = θ×r, C grows by Sᵀ·(the new B) + (the child's B)ᵀ·S.
	ox, oy, oz := &child.bx, &child.by, &child.bz
	b.c.xx += child.c.xx + r.Y*(bz.X+oz.X) - r.Z*(by.X+oy.X)
	b.c.yy += child.c.yy + r.Z*(bx.Y+ox.Y) - r.X*(bz.Y+oz.Y)
	b.c.zz += child.c.zz + r.X*(by.Z+oy.Z) - r.Y*(bx.Z+ox.Z)
	b.c.xy += child.c.xy + r.Y*bz.Y - r.Z*by.Y + r.Z*ox.X - r.X*oz.X
	b.c.xz += child.c.xz + r.Y*bz.Z - r.Z*by.Z + r.X*oy.X - r.Y*ox.X
	b.c.yz += child.c.yz + r.Z*bx.Z - r.X*bz.Z + r.X*oy.Y - r.Y*ox.Y
	b.f, b.t = b.f.Add(child.f), b.t.Add(child.t).Add(r.Cross(child.f))
}

func (m *axes) undo(v rig.Vec3) rig.Vec3 { return rig.V(v.Dot(m.x), v.Dot(m.y), v.Dot(m.z)) }
