"""Words that stand on a scale: numbers, dates and opposites. The lists are model-written.

Slashes part the forms of one entry.
"""

MONTHS = {
    "en": """january/jan february/feb march/mar april/apr may june/jun july/jul august/aug
        september/sep/sept october/oct november/nov december/dec""",
    "ar": """يناير فبراير/شباط مارس/آذار أبريل/نيسان مايو/أيار يونيو/حزيران يوليو/تموز أغسطس/آب سبتمبر/أيلول
        أكتوبر نوفمبر ديسمبر""",
    "cs": "ledna února března dubna května června července srpna září října listopadu prosince",
    "de": "januar februar märz april mai juni juli august september oktober november dezember",
    "el": """ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου
        νοεμβρίου δεκεμβρίου""",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "pt": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "ru": "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
}

WEEKDAYS = {
    "en": "monday tuesday wednesday thursday friday saturday sunday",
    "ar": "الاثنين الثلاثاء الأربعاء الخميس الجمعة السبت الأحد",
    "de": "montag dienstag mittwoch donnerstag freitag samstag/sonnabend sonntag",
    "es": "lunes martes miércoles jueves viernes sábado domingo",
    "fr": "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "it": "lunedì martedì mercoledì giovedì venerdì sabato domenica",
    "ru": "понедельник вторник среду/среда четверг пятницу/пятница субботу/суббота воскресенье",
}

NUMBERS = (*range(1, 13), *range(20, 100, 10), 100, 1000, 10**6, 10**9, *range(13, 20))
"""What the entries of `NUMERALS` stand for, in order. A list may stop early, and "-" is a gap."""

NUMERALS = {
    "en": """one two three four five six seven eight nine ten eleven twelve/dozen twenty thirty forty fifty
        sixty seventy eighty ninety hundred/hundreds thousand/thousands million/millions billion/billions
        thirteen fourteen fifteen sixteen seventeen eighteen nineteen""",
    "ar": """واحد/واحدة اثنان/اثنين/اثنتان/اثنتين ثلاثة/ثلاث أربعة/أربع خمسة/خمس ستة/ست سبعة/سبع ثمانية/ثماني
        تسعة/تسع عشرة/عشر - - عشرون/عشرين ثلاثون/ثلاثين أربعون/أربعين خمسون/خمسين ستون/ستين سبعون/سبعين
        ثمانون/ثمانين تسعون/تسعين مئة/مائة/مئات ألف/آلاف مليون/ملايين مليار/مليارات""",
    "de": """eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf zwanzig dreißig vierzig fünfzig
        sechzig siebzig achtzig neunzig hundert tausend million/millionen milliarde/milliarden""",
    "es": """uno dos tres cuatro cinco seis siete ocho nueve diez once doce veinte treinta cuarenta cincuenta
        sesenta setenta ochenta noventa cien/ciento mil millón/millones""",
    "fr": """- deux trois quatre cinq six sept huit neuf dix onze douze vingt trente quarante cinquante
        soixante - - - cent/cents mille million/millions milliard/milliards""",
    "it": """- due tre quattro cinque - sette otto nove dieci undici dodici venti trenta quaranta cinquanta
        sessanta settanta ottanta novanta cento mille/mila milione/milioni miliardo/miliardi""",
    "pt": """- dois/duas três quatro cinco seis sete oito nove dez onze doze vinte trinta quarenta cinquenta
        sessenta setenta oitenta noventa cem mil milhão/milhões""",
    "ru": """один/одна два/две/двое три/трое четыре/четверо пять/пятеро шесть семь восемь девять десять
        одиннадцать двенадцать двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто
        сто тысяча/тысяч/тысячи миллион/миллионов/миллиона миллиард/миллиардов/миллиарда""",
    "zh": "- 二/两 三 四 五 六 七 八 九 十 十一 十二 二十 三十 四十 五十 六十 七十 八十 九十 百 千",
}

# Each line is a scale, with a bar between its two ends. The words at one end are taken to mean the same.
OPPOSITES = {
    "en": """
        good great excellent wonderful amazing awesome fantastic superb nice perfect | bad terrible awful \
            horrible poor lousy dreadful
        better best improve | worse worst worsen
        rise rose risen increase grow grew grown climb gain jump surge soar raise up | fall fell fallen \
            decrease drop decline sink sank shrink shrank plunge reduce cut down
        high higher highest | low lower lowest
        more most above over exceed maximum | less fewer least below under minimum
        before earlier early | after later late
        first | last final
        positive | negative
        approve accept pass uphold upheld grant adopt | reject deny refuse block overturn veto dismiss
        allow permit legal | ban forbid forbidden prohibit
        win won victory | lose lost defeat
        succeed success successful | fail failure
        open reopen | close shut
        start begin began begun resume | stop end halt finish
        enable activate | disable deactivate
        true | false
        safe harmless | dangerous harmful risky
        guilty convict | innocent acquit
        alive survive | dead die
        buy bought | sell sold
        support favour favor | oppose against
        include add | exclude remove
        import | export
        profit surplus | loss deficit
        love like enjoy | hate dislike
        easy simple | hard difficult
        fast quick | slow
        cheap affordable | expensive costly overpriced
        big large huge spacious | small tiny cramped
        long longer | short shorter
        hot warm | cold cool
        clean spotless | dirty filthy
        quiet silent | loud noisy
        strong sturdy | weak flimsy
        friendly polite helpful | rude
        heavy | light lightweight
        new newer | old older
        north northern | south southern
        east eastern | west western
        left | right
        present | absent
        with | without
        inside | outside
        optional | required mandatory
        arrive | depart
        benign | malignant
        always | rarely seldom
        say said state tell told report announce confirm note explain |
    """,
    "ar": """
        جيد ممتاز رائع جيدة ممتازة رائعة | سيئ سيء رديء سيئة رديئة
        أفضل | أسوأ
        ارتفع ارتفعت ارتفاع زاد زادت زيادة صعد | انخفض انخفضت انخفاض تراجع تراجعت هبط هبوط
        أكثر أعلى | أقل أدنى
        قبل | بعد
        إيجابي إيجابية | سلبي سلبية
        وافق وافقت موافقة أقر أقرت | رفض رفضت
        فاز فازت فوز | خسر خسرت خسارة
        نجح نجحت نجاح | فشل فشلت
        فتح افتتح افتتاح | أغلق أغلقت إغلاق
        سمح يسمح | منع يمنع حظر
        أكد أكدت | نفى نفت
        شمال | جنوب
        شرق | غرب
    """,
    "de": """
        gut | schlecht
        steigen stieg gestiegen | sinken sank gesunken fallen fiel gefallen
        mehr | weniger
        vor | nach
        positiv | negativ
        gewinnen gewann gewonnen | verlieren verlor verloren
    """,
    "es": """
        bueno | malo
        subir subió aumentar aumentó | bajar bajó caer cayó
        más | menos
        antes | después
        positivo | negativo
        aprobó | rechazó
    """,
    "fr": """
        bon | mauvais
        hausse augmenter | baisse diminuer
        plus | moins
        avant | après
        positif | négatif
        approuver adopter | rejeter
    """,
    "ru": """
        хороший | плохой
        вырос выросла выросли рост | упал упала упали снижение
        больше | меньше
        до | после
        положительный | отрицательный
    """,
}
