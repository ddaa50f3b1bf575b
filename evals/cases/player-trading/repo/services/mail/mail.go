package mail

import (
	"context"
	"time"
)

type Letter struct {
	ID       string
	To       PlayerID
	Template string
	Items    []string
	SentAt   time.Time
}

// Send delivers a system letter. Sending the same ID again does nothing.
func (s *Service) Send(ctx context.Context, letter Letter) error {
	letter.SentAt = s.clock.Now()
	inserted, err := s.db.InsertIfAbsent(ctx, letter)
	if err != nil || !inserted {
		return err
	}
	s.presence.Notify(letter.To, "mail")
	return nil
}

// Claim moves a letter's items to the player's bag, as far as they fit.
func (s *Service) Claim(ctx context.Context, player PlayerID, letterID string) error {
	letter, err := s.db.Get(ctx, player, letterID)
	if err != nil {
		return err
	}
	left := s.bags.AddAll(ctx, player, letter.Items)
	return s.db.SetItems(ctx, letterID, left)
}
