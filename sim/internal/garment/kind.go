package garment

// Kind is what a chain is part of.
type Kind uint8

const (
	Unknown Kind = iota
	FrontHair
	SideHair
	BackHair
	TopHair
	Skirt
	Sleeve
	Cloak
	Tail
	Bust
	Accessory
	Flag
	Curtain
	Count

	SomeHair = Count // hair whose name does not say where it grows
)

// The layers. Each lies on the garments of those before it.
const (
	skirtLayer = iota
	cloakLayer
	HairLayer
	LayerCount = 8 // the rest is for groups that hang from other groups
)

func (k Kind) IsGarment() bool { return k == Skirt || k == Cloak }

// IsScenery reports cloth that nobody wears.
func (k Kind) IsScenery() bool { return k == Flag || k == Curtain }

func (k Kind) Layer() int {
	switch k {
	case Skirt, Bust:
		return skirtLayer
	case Cloak:
		return cloakLayer
	}
	return HairLayer
}
