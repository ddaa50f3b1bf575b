class Performance < ApplicationRecord
  belongs_to :production
  has_many :seats

  # starts_at is stored in UTC and shown in the theatre's time zone.
  validates :starts_at, :stage, presence: true

  scope :upcoming, -> { where(starts_at: Time.current..).order(:starts_at) }

  def cancel!
    transaction do
      Ticket.where(seat: seats).find_each(&:state_refunded!)
      update!(cancelled: true)
    end
  end
end
