description: The whole article in another language.
audience: The article's readers, in their own language.
voice: The article's own, as a native writer would put it.
outline:
  - The article, block for block.
policy:
  - It reads naturally in its language, and uses one term for one thing throughout.
  - It adds nothing to the article, and leaves nothing out.
translation: true
