"""What programs and lawyers add to a message. The phrases are model-written."""

import re

# Whole lines: a phone's boast, a picture's place, a mark of signing, and "[snip]".
ADDED_LINE = re.compile(
    r"(?i)(sent (from|with|via) (my [\w ]{1,25}|([\w-]+ )?(e?mail|outlook)( mobile| for \w+( \d+)?)?)"
    r"|get outlook for \w+|von meinem [\w/ -]{1,30} gesendet|envoyé (de|depuis) mon [\w ]{1,25}"
    r"|enviado des?de (mi|meu) [\w ]{1,25}|[发發]自我的[\w ]{1,15}|\S{0,2}رسلت من .{1,12}(iPhone|iPad))"
    r"\.?( ?<http\S*)?"
    r"|\[(cid|image):.*\]|\[external( e?-?mail| sender)?\]|-+BEGIN PGP SIGNED MESSAGE-+|Hash: SHA\d+"
    r"|[\[<(] ?(snip\w*|\.\.\.|…) ?[\]>)]"
)
# What a mail server puts above a stranger's message.
WARNING = re.compile(
    r"(?i)(?!.{400})(?=\W*(caution|warning|external|attention|achtung|you don|this (e-?mail|message)))"
    r".*((originated|came|sent) from outside|not (click|open) (on )?(any )?(links|attachments).* unless"
    r"|you don.t often get email from|stammt von außerhalb)"
)
_LEGAL_OPENING = re.compile(
    r"(?i)\bthis (e-?mail|message|communication|transmission)|not the intended recipient"
    r"|diese (e-?mail|nachricht)|ce (message|courriel)|este (mensaje|correo)"
    r"|هذه الرسالة|هذا البريد|[本此](电子)?邮件"
)
_LEGAL_PHRASE = re.compile(
    r"(?i)confiden[tc]i|privileged|intended (solely|only|recipient|for the)|addressee|prohibited|virus"
    r"|liability|receiv.{0,40}(in error|by mistake)|notify the sender|vertraulich|irrtümlich|adressat"
    r"|destinata[ir]|par erreur|سرية|المرسل إليه|عن طريق الخطأ|[保机]密|通知发件人|[错误]收"
)
_FOOTER = re.compile(
    r"(?i)[-—\s]*(to unsubscribe\b|you (are receiving|received) this( e-?mail| message)? because"
    r"|reply to this email directly|\S+ mailing list( --)? \S+(@| at )|next part -{5}|BEGIN PGP SIGNATURE"
    r"|.{0,30}(environment before print|environnement avant d.imprim))"
)
# Enough to condemn what stands below a signature.
_SMALL_PRINT = re.compile(
    r"(?i)\bregistered (in|office|number|no)|company (number|no)|privacy (policy|notice)|disclaimer"
    r"|views (or|and) opinions|(views|opinions) expressed|regulated by|follow us|unsubscribe"
    r"|amtsgericht|geschäftsführ|datenschutz|siège social"
)


def is_footer(paragraph: str) -> bool:
    phrases = _LEGAL_PHRASE.finditer(paragraph) if _LEGAL_OPENING.search(paragraph, 0, 150) else ()
    return bool(_FOOTER.match(paragraph)) or len({each[0].lower() for each in phrases}) > 1


def is_small_print(paragraph: str) -> bool:
    is_legal = _LEGAL_OPENING.search(paragraph) and _LEGAL_PHRASE.search(paragraph)
    return bool(is_legal or _SMALL_PRINT.search(paragraph) or _FOOTER.match(paragraph))
