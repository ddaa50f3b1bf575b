"""The text of a request, which only ever grows at its end."""

import hashlib
import itertools
import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Literal

from specpanel.model.seat import Prompt
from specpanel.model.steps import Attempt
from specpanel.model.tokens import likely_tokens, most_tokens

Role = Literal["system", "user", "assistant"]
# Who may read a cache entry that ends at a block: other calls, or this conversation's next turn.
Reader = Literal["others", "next turn"]


@dataclass(frozen=True)
class Block:
    role: Role
    content: dict[str, Any]
    prefix: str  # the hash of the conversation up to and including this block
    likely_tokens: int
    most_tokens: int
    reader: Reader | None = None


@dataclass(frozen=True)
class Conversation:
    blocks: tuple[Block, ...] = ()

    @classmethod
    def opening(cls, prompt: Prompt) -> "Conversation":
        conversation = cls()._with_text("system", prompt.system, None)
        for text in prompt.shared:
            conversation = conversation._with_text("user", text, "others")
        return conversation

    @property
    def digest(self) -> str:
        return self.blocks[-1].prefix if self.blocks else ""

    @property
    def likely_tokens(self) -> int:
        return sum(block.likely_tokens for block in self.blocks)

    @property
    def most_tokens(self) -> int:
        return sum(block.most_tokens for block in self.blocks)

    @property
    def has_thinking(self) -> bool:
        return any(block.content["type"] != "text" for block in self.blocks)

    def with_turn(self, text: str, *, continued: bool) -> "Conversation":
        return self._with_text("user", text, "next turn" if continued else None)

    def with_reply(self, attempt: Attempt) -> "Conversation":
        """A reply that was cut off or refused stays out, as the service would reject or imitate it."""
        if attempt.stop_reason != "end_turn" or not attempt.text.strip():
            return self
        # Thinking is signed against everything before it.
        signed_for_this = attempt.prompt == self.digest
        thought = attempt.hidden_tokens
        conversation = self
        for content in attempt.blocks:
            if content["type"] == "text":
                conversation = conversation._with_text("assistant", content["text"], None)
            elif signed_for_this:
                conversation = conversation._with(Block("assistant", content, "", thought, thought))
                thought = 0
        return conversation

    def without_thinking(self) -> "Conversation":
        conversation = Conversation()
        for block in self.blocks:
            if block.content["type"] == "text":
                conversation = conversation._with(block)
        return conversation

    def parameters(self, breakpoints: Collection[int]) -> dict[str, Any]:
        """`system` and `messages`, with the cache marked at the blocks whose positions are given."""
        mark = {"cache_control": {"type": "ephemeral"}}
        turns = [
            {"role": role, "content": [b.content | mark if n in breakpoints else b.content for n, b in turn]}
            for role, turn in itertools.groupby(enumerate(self.blocks), lambda pair: pair[1].role)
        ]
        if turns and turns[0]["role"] == "system":
            return {"system": turns[0]["content"], "messages": turns[1:]}
        return {"messages": turns}

    def _with_text(self, role: Role, text: str, reader: Reader | None) -> "Conversation":
        if not text.strip():  # the service rejects a blank block
            return self
        content = {"type": "text", "text": text}
        return self._with(Block(role, content, "", likely_tokens(text), most_tokens(text), reader))

    def _with(self, block: Block) -> "Conversation":
        chained = json.dumps([self.digest, block.role, block.content], sort_keys=True)
        prefix = hashlib.sha256(chained.encode()).hexdigest()
        return Conversation((*self.blocks, replace(block, prefix=prefix)))
