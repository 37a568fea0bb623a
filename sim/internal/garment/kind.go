package garment

// Kind is what a chain is part of.
type Kind uint8

// The kinds. Count is their number.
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
	Cuff
	Count

	SomeHair = Count // hair whose name does not say where it grows
)
