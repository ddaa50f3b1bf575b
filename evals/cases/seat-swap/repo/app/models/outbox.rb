class Outbox < ApplicationRecord
  belongs_to :order

  scope :due, -> { where(sent_at: nil, created_at: 1.day.ago..) }

  def deliver
    OrderMailer.with(order: order, to: to).public_send(template).deliver_now
    update!(sent_at: Time.current)
  rescue Net::SMTPError => e
    update!(last_error: e.message)
  end
end
