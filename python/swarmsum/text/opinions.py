"""Words with which people pass judgement. The lists are model-written, and a language needs none of them.

praise, blame  judge a thing without saying why, so they alone make no point
merit, fault   say what is good or bad about it
filler         is in reviews of anything, and names no aspect
working        says nothing, unless it is denied
reason         is a stop word, but carries part of an argument
contrast       starts a clause that may take the other side
addition       may start a clause about something else
excess         makes a complaint of the next word
denial         reverses the words after it, as the language's negations do

One form of a word stands for all that share its stem.
"""

OPINIONS: dict[str, dict[str, str]] = {
    "en": {
        "praise": """good great excellent amazing awesome wonderful fantastic perfect perfectly love lovely
            nice best superb outstanding brilliant terrific fabulous incredible exceptional impressive
            happy pleased satisfied delighted thrilled glad enjoy enjoyable recommend fine decent
            well favorite favourite cool fun wow super stellar phenomenal flawless solid pleasant
            pleasure thanks thank adore ideal exceeded better""",
        "blame": """bad terrible awful horrible poor poorly worst worse hate disappointed disappointing
            useless worthless junk garbage trash rubbish crap crappy sucks lousy dreadful unhappy
            dissatisfied annoying frustrating regret avoid beware unfortunately sadly problem issue
            complaint complain trouble mediocre unacceptable ridiculous pathetic drawback downside
            dislike wish hassle nightmare flaw""",
        "merit": """easy easily simple comfortable comfy fast quick quickly clean clear crisp sharp quiet
            sturdy durable reliable accurate friendly helpful courteous polite attentive spacious roomy
            convenient affordable bargain reasonable beautiful gorgeous stylish elegant cute delicious
            tasty fresh smooth soft lightweight intuitive responsive efficient handy cozy spotless strong
            bright secure plenty value""",
        "fault": """broke broken break crack fail failure died dies dead defective faulty stopped quit
            leak rip tore torn flimsy cheaply slow sluggish lag noisy dirty filthy rude unhelpful
            unfriendly uncomfortable difficult confusing complicated awkward unreliable inaccurate
            overpriced expensive pricey waste refund returned crash freeze stuck drain disconnect drops
            missing damaged wrong error weak tinny muffled blurry smelly stale bland cramped hurt painful
            blister bulky overheat lack impossible unusable unable late delayed glitch bug fell""",
        "filler": """product item thing stuff purchase buy bought order got star review time day year
            month week lot bit make made give gave put find found feel felt expect expected absolutely
            highly extremely pretty totally completely simply easier people person guy wife husband son
            daughter mom mother dad father kid friend family gift christmas birthday amazon today
            experience job start end back wanted needed thought decided received owned im ive
            add big huge real fact deal kind sort part point stay stayed""",
        "working": "work",
        "reason": """right need help able allow want use useful cause believe value new old self necessary
            possible available appropriate different change consider know welcome example follow look""",
        "contrast": "but however although though whereas except yet",
        "addition": "and while",
        "excess": "too overly",
        "denial": """without hardly barely nothing nor neither zero couldn't wouldn't shouldn't dont doesnt
            didnt cant wont isnt wasnt""",
    },
    "ar": {
        "praise": """ممتاز ممتازة رائع رائعة جيد جيدة جميل جميلة أفضل أحببت أحب أعجبني أنصح مذهل عظيم حلو
            روعة سعيد راض شكرا مميز""",
        "blame": "سيء سيئ سيئة أسوأ رديء رديئة فاشل مخيب مزعج للأسف مشكلة مشاكل زفت ندمت",
        "merit": "سهل سهلة مريح مريحة سريع سريعة نظيف نظيفة واضح هادئ متين لذيذ ودود أنيق",
        "fault": """بطيء بطيئة ضعيف ضعيفة متسخ قذر غالي صعب تعطل توقف انكسر مكسور تالف ينقطع تأخر متأخر
            تنفد يسخن""",
        "filler": "منتج المنتج شيء اشتريت شراء تجربة جدا للغاية حقا فعلا نجوم",
        "working": "يعمل تعمل",
        "contrast": "لكن ولكن لكنه لكنها ولكنه ولكنها بينما",
        "denial": "غير بدون دون بلا مش",
    },
    "de": {
        "praise": """gut gute guter gutes toll super prima klasse perfekt hervorragend ausgezeichnet
            wunderbar spitze top beste liebe zufrieden begeistert empfehlen empfehlenswert schön""",
        "blame": "schlecht schrecklich furchtbar miserabel enttäuscht enttäuschend leider schrott problem",
        "merit": "bequem schnell sauber leise stabil freundlich günstig zuverlässig",
        "fault": "kaputt defekt langsam schmutzig unfreundlich unbequem teuer undicht schwach",
        "filler": "produkt artikel gerät kauf gekauft sterne wirklich absolut einfach",
        "working": "funktioniert",
        "contrast": "aber jedoch allerdings obwohl",
        "addition": "und",
        "denial": "ohne kaum nichts",
    },
    "es": {
        "praise": """bueno buena buen bien excelente genial perfecto estupendo fantástico maravilloso
            increíble mejor encanta gusta contento satisfecho recomiendo recomendable""",
        "blame": "malo mala mal pésimo horrible terrible peor fatal decepcionado decepción basura problema",
        "merit": "fácil cómodo rápido limpio amable silencioso resistente bonito",
        "fault": "roto rompió defectuoso lento sucio incómodo caro ruidoso falla difícil",
        "filler": "producto artículo cosa compra compré estrellas totalmente",
        "working": "funciona",
        "contrast": "pero aunque embargo",
        "addition": "y",
        "excess": "demasiado",
        "denial": "sin nada ni",
    },
    "fr": {
        "praise": """bon bonne bien excellent génial parfait super superbe formidable magnifique top
            meilleur adore j'adore aime j'aime content ravi satisfait recommande""",
        "blame": "mauvais mal nul horrible pire déçu décevant déception dommage problème",
        "merit": "facile confortable rapide propre aimable silencieux solide pratique joli",
        "fault": "cassé panne défectueux lent sale bruyant cher fragile difficile fuit",
        "filler": "produit article chose achat acheté étoiles vraiment",
        "working": "fonctionne marche",
        "contrast": "mais cependant toutefois pourtant",
        "addition": "et",
        "excess": "trop",
        "denial": "sans rien ni",
    },
    "it": {
        "praise": """buono buona bene ottimo eccellente perfetto fantastico stupendo migliore adoro
            contento soddisfatto consiglio consigliato""",
        "blame": "cattivo male pessimo orribile terribile peggiore deluso deludente purtroppo problema",
        "merit": "facile comodo veloce pulito gentile silenzioso robusto bello",
        "fault": "rotto difettoso lento sporco scomodo caro rumoroso fragile difficile",
        "filler": "prodotto articolo cosa acquisto comprato stelle davvero",
        "working": "funziona",
        "contrast": "ma però tuttavia",
        "addition": "e",
        "excess": "troppo",
        "denial": "senza niente nulla",
    },
    "pt": {
        "praise": """bom boa bem ótimo excelente perfeito maravilhoso incrível melhor adorei amei gostei
            satisfeito recomendo""",
        "blame": "ruim mau mal péssimo horrível terrível pior decepcionado infelizmente problema",
        "merit": "fácil confortável rápido limpo simpático silencioso resistente bonito",
        "fault": "quebrou quebrado defeito lento sujo desconfortável caro barulhento frágil difícil",
        "filler": "produto artigo coisa compra comprei estrelas realmente",
        "working": "funciona",
        "contrast": "mas porém contudo embora",
        "addition": "e",
        "denial": "sem nada nem",
    },
    "ru": {
        "praise": """хороший хорошо отличный отлично прекрасный замечательный супер идеальный лучший
            нравится понравился доволен довольна рекомендую советую спасибо""",
        "blame": "плохой плохо ужасный ужас худший отвратительный разочарован сожалению проблема",
        "merit": "удобный быстрый чистый тихий прочный вежливый красивый",
        "fault": "сломался брак медленный грязный неудобный дорогой шумный слабый перестал",
        "filler": "товар продукт вещь покупка купил звезд",
        "working": "работает",
        "contrast": "но однако хотя зато",
        "addition": "и а",
        "excess": "слишком",
        "denial": "без ни",
    },
    "zh": {
        "praise": "好 很好 不错 棒 很棒 完美 优秀 喜欢 满意 推荐 好评 赞",
        "blame": "差 很差 糟糕 垃圾 失望 差评 问题 后悔",
        "merit": "方便 舒服 舒适 快 很快 干净 清晰 安静 结实 漂亮",
        "fault": "坏 坏了 慢 很慢 脏 贵 吵 卡 故障 退货",
        "filler": "产品 东西 商品 买 购买 非常 真的 感觉",
        "contrast": "但 但是 不过 可是 然而",
    },
    "ja": {
        "praise": "良い いい よい 最高 素晴らしい 満足 おすすめ 完璧 好き",
        "blame": "悪い 最悪 残念 不満 ひどい 問題",
        "merit": "簡単 快適 便利 清潔 静か 丈夫",
        "fault": "故障 遅い 汚い 不良 不便 返品",
        "filler": "商品 製品 購入 とても 本当に",
        "contrast": "しかし でも けど ただし",
    },
}
