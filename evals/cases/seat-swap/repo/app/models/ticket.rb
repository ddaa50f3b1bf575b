class Ticket < ApplicationRecord
  belongs_to :order
  belongs_to :seat

  enum :state, { valid: 0, used: 1, exchanged: 2, refunded: 3 }, prefix: true

  before_create { self.barcode = Ticket.new_barcode }

  delegate :performance, :band, to: :seat

  def self.new_barcode
    SecureRandom.base58(16)
  end

  def self.door_list(performance)
    state_valid.joins(:seat).where(seats: { performance: performance }).pluck(:barcode)
  end
end
