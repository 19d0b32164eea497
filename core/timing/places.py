"""What people call their time zones, beyond the names in the zone database."""

# Between them these show every local time in use. Where several agree, the first are offered,
# so zones that change their clocks on different days come before those that repeat one another.
WELL_KNOWN = """
America/New_York America/Chicago America/Denver America/Los_Angeles Europe/London Europe/Berlin
Europe/Athens Europe/Moscow Asia/Kolkata Asia/Shanghai Asia/Tokyo Australia/Sydney America/Sao_Paulo
America/Mexico_City America/Phoenix America/Bogota America/Halifax America/Santiago America/Caracas
America/Argentina/Buenos_Aires Africa/Lagos Africa/Johannesburg Africa/Cairo Asia/Jerusalem
Europe/Istanbul Europe/Kyiv Africa/Nairobi Europe/Paris Europe/Madrid Europe/Rome Europe/Lisbon
Europe/Dublin Africa/Accra Atlantic/Reykjavik America/Toronto America/Vancouver America/Winnipeg
America/Edmonton America/Regina America/Lima America/Anchorage America/St_Johns America/Noronha
America/Nuuk Atlantic/Azores Atlantic/Cape_Verde Asia/Tehran Asia/Dubai Asia/Tbilisi Asia/Kabul
Asia/Karachi Asia/Tashkent Asia/Yekaterinburg Asia/Colombo Asia/Kathmandu Asia/Dhaka Asia/Yangon
Asia/Bangkok Asia/Jakarta Asia/Novosibirsk Asia/Singapore Asia/Manila Asia/Seoul Australia/Perth
Australia/Eucla Australia/Darwin Australia/Adelaide Australia/Brisbane Australia/Lord_Howe
Asia/Vladivostok Pacific/Noumea Pacific/Auckland Pacific/Fiji Pacific/Chatham Pacific/Tongatapu
Pacific/Kiritimati Pacific/Pago_Pago Pacific/Honolulu Pacific/Marquesas Pacific/Gambier
Pacific/Pitcairn America/Adak
""".split()  # noqa: SIM905

# A name under several zones is asked about.
ABBREVIATIONS = {
    "UTC": "utc, gmt, z, zulu",
    "America/New_York": "et, est, edt, eastern",
    "America/Chicago": "ct, cst, cdt, central",
    "America/Denver": "mt, mst, mdt, mountain",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pt, pst, pdt, pacific",
    "America/Anchorage": "akst, akdt",
    "America/Halifax": "ast, adt, atlantic",
    "America/Puerto_Rico": "ast",
    "America/St_Johns": "nst, ndt",
    "America/Sao_Paulo": "brt",
    "America/Argentina/Buenos_Aires": "art",
    "Pacific/Honolulu": "hst",
    "Europe/London": "gmt, bst",
    "Europe/Lisbon": "wet, west",
    "Europe/Berlin": "cet, cest, mez, mesz, central european",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Moscow": "msk, мск",
    "Africa/Lagos": "wat",
    "Africa/Maputo": "cat",
    "Africa/Nairobi": "eat",
    "Africa/Johannesburg": "sast",
    "Asia/Kolkata": "ist",
    "Asia/Jerusalem": "ist, idt",
    "Europe/Dublin": "ist",
    "Asia/Dubai": "gst",
    "Asia/Karachi": "pkt",
    "Asia/Bangkok": "ict",
    "Asia/Jakarta": "wib",
    "Asia/Shanghai": "cst",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Manila": "pht",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst, acdt",
    "Australia/Darwin": "acst",
    "Australia/Sydney": "aet, aest, aedt",
    "Australia/Brisbane": "aest",
    "Pacific/Auckland": "nzt, nzst, nzdt",
}

PLACES = {
    "America/New_York": "nyc, ny, new york city, boston, washington, washington dc, dc, miami, "
    "philadelphia, atlanta, orlando, pittsburgh, baltimore, charlotte, cleveland, columbus, "
    "tampa, portland, georgia, east coast",
    "America/Chicago": "houston, dallas, austin, san antonio, minneapolis, new orleans, "
    "nashville, st louis, kansas city, milwaukee, memphis, birmingham, texas",
    "America/Denver": "salt lake city, albuquerque, colorado, utah",
    "America/Phoenix": "tucson, arizona",
    "America/Los_Angeles": "la, sf, san francisco, seattle, san diego, san jose, portland, "
    "las vegas, sacramento, oakland, washington, california, oregon, west coast",
    "America/Costa_Rica": "san jose",
    "America/Toronto": "ottawa, montreal, quebec",
    "America/Edmonton": "calgary",
    "America/Mexico_City": "guadalajara, cdmx",
    "America/Bogota": "medellin",
    "America/Guayaquil": "quito",
    "America/Sao_Paulo": "rio, rio de janeiro, brasilia, belo horizonte, porto alegre, curitiba",
    "Europe/London": "uk, united kingdom, britain, great britain, england, scotland, wales, "
    "manchester, birmingham, edinburgh, glasgow, liverpool, leeds, bristol, cardiff",
    "Europe/Berlin": "deutschland, munich, münchen, muenchen, hamburg, frankfurt, cologne, köln, "
    "stuttgart, düsseldorf, leipzig, dresden",
    "Europe/Paris": "lyon, marseille, toulouse, bordeaux",
    "Europe/Madrid": "españa, barcelona, valencia, seville, sevilla, bilbao",
    "Europe/Rome": "italia, roma, milan, milano, naples, turin, florence, venice, bologna",
    "Europe/Lisbon": "lisboa, porto",
    "Europe/Amsterdam": "holland, rotterdam, the hague, utrecht",
    "Europe/Brussels": "antwerp",
    "Europe/Zurich": "geneva, bern, basel",
    "Europe/Vienna": "wien",
    "Europe/Prague": "czechia, praha, brno",
    "Europe/Warsaw": "warszawa, krakow, wroclaw, gdansk",
    "Europe/Stockholm": "gothenburg",
    "Europe/Kyiv": "ukraine, київ, киев, kharkiv, lviv, odesa, odessa, dnipro",
    "Europe/Moscow": (
        "москва, санкт-петербург, петербург, питер, спб, казань, нижний новгород, "
        "st petersburg, saint petersburg, kazan, nizhny novgorod"
    ),
    "Europe/Istanbul": "türkiye, ankara, izmir",
    "Africa/Johannesburg": "cape town, durban, pretoria",
    "Africa/Lagos": "abuja",
    "Asia/Jerusalem": "tel aviv, haifa",
    "Asia/Dubai": "uae, abu dhabi",
    "Asia/Tbilisi": "georgia",
    "Asia/Qatar": "doha",
    "Asia/Riyadh": "jeddah",
    "Asia/Karachi": "lahore, islamabad, hyderabad",
    "Asia/Kolkata": "mumbai, bombay, delhi, new delhi, bangalore, bengaluru, chennai, hyderabad, "
    "pune, ahmedabad, jaipur",
    "Asia/Ho_Chi_Minh": "hanoi, ho chi minh city",
    "Asia/Makassar": "bali",
    "Asia/Shanghai": "china, beijing, shenzhen, guangzhou, chengdu, wuhan, hangzhou",
    "Asia/Tokyo": "osaka, kyoto, yokohama, nagoya, sapporo",
    "Asia/Seoul": "korea, south korea, busan",
    "Australia/Sydney": "canberra",
    "Australia/Brisbane": "gold coast",
    "Pacific/Auckland": "wellington, christchurch",
}
