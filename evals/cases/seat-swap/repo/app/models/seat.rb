# One seat at one performance.
class Seat < ApplicationRecord
  belongs_to :performance
  has_one :ticket

  enum :kind, %i[standard wheelchair companion house]
  enum :status, %i[free in_basket sold]

  validates :row, :number, :band, presence: true

  def on_public_sale
    standard? && free?
  end

  def take!
    with_lock do
      raise SeatTaken unless free?
      sold!
    end
  end

  def release!
    update!(status: :free, kind: house? ? :standard : kind)
  end
end
