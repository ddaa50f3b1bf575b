class Order < ApplicationRecord
  belongs_to :customer
  has_many :tickets
  has_many :history_entries

  def total
    tickets.sum(:price_paid)
  end

  def record!(actor, action, details = {})
    history_entries.create!(actor: actor, action: action, details: details, at: Time.current)
  end

  def email_tickets
    Outbox.create!(template: "tickets", order: self, to: customer.email)
  end
end
