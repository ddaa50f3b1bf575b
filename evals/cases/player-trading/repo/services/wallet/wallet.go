package wallet

import (
	"context"
	"errors"
)

const GoldCap = 999_999

var ErrInsufficient = errors.New("not enough gold")

// Grant pays a quest or drop reward.
func (s *Service) Grant(ctx context.Context, rewardID string, to PlayerID, gold int64) error {
	return s.db.InTx(ctx, func(tx Tx) error {
		if tx.Seen(rewardID) {
			return nil
		}
		tx.MarkSeen(rewardID)
		return tx.Add(to, gold)
	})
}

// Transfer moves gold between players. Guild banks use it.
func (s *Service) Transfer(ctx context.Context, from, to PlayerID, gold int64) error {
	return s.db.InTx(ctx, func(tx Tx) error {
		if tx.Balance(from) < gold {
			return ErrInsufficient
		}
		if err := tx.Add(from, -gold); err != nil {
			return err
		}
		return tx.Add(to, gold)
	})
}
