package inventory

type Item struct {
	ID         string
	Template   string
	Rarity     int
	Level      int
	Durability int
	Premium    bool
}

const BagSlots = 120

func (b *Bag) Add(item Item) error {
	if len(b.Items) >= BagSlots {
		return ErrBagFull
	}
	b.Items = append(b.Items, item)
	b.log.Record("add", b.Owner, item.ID)
	return nil
}

func (b *Bag) Remove(id string) (Item, error) {
	for i, item := range b.Items {
		if item.ID == id {
			b.Items = append(b.Items[:i], b.Items[i+1:]...)
			b.log.Record("remove", b.Owner, id)
			return item, nil
		}
	}
	return Item{}, ErrNotFound
}
