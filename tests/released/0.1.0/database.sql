BEGIN TRANSACTION;
CREATE TABLE "clock" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "filled" INTEGER NOT NULL,
    "laps" INTEGER NOT NULL,
    "down" INTEGER NOT NULL,
    "repeats" INTEGER NOT NULL,
    "secret" INTEGER NOT NULL,
    "paused" INTEGER NOT NULL,
    "schedule" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "topic" INTEGER NOT NULL
);
INSERT INTO "clock" VALUES(1,1,7,'Alarm',6,2,0,0,0,0,0,'{"every":43200.0,"at":null}','Zpublicending',0);
INSERT INTO "clock" VALUES(2,1,9,'Zclock',4,1,0,0,0,1,0,'null','Zending',0);
CREATE TABLE "entry" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "at" REAL NOT NULL,
    "seat" INTEGER,
    "kind" TEXT NOT NULL,
    "prompt" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "photo" TEXT NOT NULL,
    "link" TEXT NOT NULL,
    "changes" TEXT NOT NULL,
    "luck" TEXT NOT NULL,
    "audience" TEXT NOT NULL,
    "undone" INTEGER NOT NULL
);
INSERT INTO "entry" VALUES(1,1,1.79906400008083415032e+09,4,'table',0,'{"style":"","parts":["Lucas joined."]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(2,1,1.79906400009880208966e+09,5,'table',0,'{"style":"","parts":["Minerva joined."]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(3,1,1.79906400011584496501e+09,6,'table',0,'{"style":"","parts":["Greg joined."]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(4,1,1.79906400013259172437e+09,4,'change',0,'{"style":"","parts":[]}','','','[{"effect":{"type":"rate","seat":4,"trait":"actions.assault","value":1,"before":null},"said":"Lucas: Assault 1"},{"effect":{"type":"rate","seat":4,"trait":"actions.sneak","value":2,"before":null},"said":"Lucas: Sneak 2"},{"effect":{"type":"count","seat":4,"name":"stress","by":3,"appears":1},"said":"Lucas: stress +3, now 3"}]','[]','[]',0);
INSERT INTO "entry" VALUES(5,1,1.79906400014450407022e+09,5,'change',0,'{"style":"","parts":[]}','','','[{"effect":{"type":"rate","seat":5,"trait":"stats.diplomacy","value":8,"before":null},"said":"Minerva: Diplomacy d8"}]','[]','[]',0);
INSERT INTO "entry" VALUES(6,1,1.79906400015499186514e+09,6,'change',0,'{"style":"","parts":[]}','','','[{"effect":{"type":"rate","seat":6,"trait":"functions.exploit","value":2,"before":null},"said":"Greg: Exploit 2"}]','[]','[]',0);
INSERT INTO "entry" VALUES(7,1,1.79906400016550683976e+09,1,'clock',0,'{"style":"","parts":["New clock: Alarm, 6 segments"]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(8,1,1.79906400018532156947e+09,1,'clock',0,'{"style":"","parts":["New clock: Zclock, 4 segments"]}','','','[]','[]','[0]',0);
INSERT INTO "entry" VALUES(9,1,1.79906400019690942762e+09,1,'change',0,'{"style":"","parts":[]}','','','[{"effect":{"type":"tick","clock":9,"by":1,"laps":0},"said":"Zclock +1, now 1/4","secret":true}]','[]','[]',0);
INSERT INTO "entry" VALUES(10,1,1.79906400020869135852e+09,1,'scene',10,'{"style":"","parts":[{"style":"","parts":[{"style":"","parts":["The customs house\nA lamp still burns upstairs. How do you get in?"]}]}]}','','-1002000000006/0/15','[]','[]','[]',0);
INSERT INTO "entry" VALUES(11,1,1.79906400022698402399e+09,4,'post',0,'{"style":"","parts":[{"style":"","parts":["I go up the coal chute, while ",{"style":"mention","parts":["Greg"],"value":"5000000004"}," keeps watch."]}]}','','-1002000000006/0/17','[]','[]','[]',0);
INSERT INTO "entry" VALUES(12,1,1.79906400028322505948e+09,4,'result',11,'{"style":"","parts":[{"style":"","parts":[{"style":"bold","parts":["Lucas · Assault"]},"\n","🎲 3 1 5","\n",{"style":"bold","parts":["Partial"]}," (5) Take the knife: mostly","\n",{"style":"bold","parts":["Failure"]}," (3) Get cut: happens"]}]}','','','[{"effect":{"type":"jot","seat":4,"note":{"kind":"harm","name":"cut hand","level":2},"erase":false},"said":"Lucas: harm 2: cut hand"}]','[{"seat":4,"chance":0.875,"won":true}]','[]',0);
INSERT INTO "entry" VALUES(13,1,1.79906400030812382699e+09,1,'change',0,'{"style":"","parts":[]}','','','[{"effect":{"type":"tick","clock":7,"by":2,"laps":0},"said":"Alarm +2, now 2/6"}]','[]','[]',0);
INSERT INTO "entry" VALUES(14,1,1799064000.33202,6,'roll',0,'{"style":"","parts":[{"style":"","parts":[{"style":"bold","parts":["Greg"]}," · ",{"style":"bold","parts":["2d6"]}," · keep watch","\n","🎲 ","","[4, 2]"," = ",{"style":"bold","parts":["6"]}]}]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(15,1,1.79906400042146921158e+09,1,'whisper',0,'{"style":"","parts":["Whisper from the GM to Lucas: ",{"style":"","parts":[{"style":"","parts":[{"style":"","parts":["Zwhisper"]}]}]}]}','','','[]','[]','[0,4]',0);
INSERT INTO "entry" VALUES(16,1,1.79906400044110822674e+09,4,'whisper',0,'{"style":"","parts":["Whisper from Lucas to the GM: ",{"style":"","parts":[{"style":"","parts":["Zreply"]}]}]}','','','[]','[]','[4,0]',0);
CREATE TABLE "fact" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL
);
INSERT INTO "fact" VALUES(1,'bot','7000000001');
INSERT INTO "fact" VALUES(11,'answers','{"4000000000015":{"text":"You voted: Roof","to":null,"alert":false}}');
INSERT INTO "fact" VALUES(12,'alive','1799064000.5995755');
CREATE TABLE "game" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "chat" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "system" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "cut_off" INTEGER NOT NULL,
    "house" TEXT NOT NULL,
    "halts" TEXT NOT NULL,
    "numbered" INTEGER NOT NULL,
    "active_at" REAL NOT NULL
);
INSERT INTO "game" VALUES(1,-1002000000006,0,'The Heist','outcomes','playing',0,'{}','[]',17,1.79906400055904722211e+09);
CREATE TABLE "job" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "prompt" INTEGER REFERENCES "prompt" ("id") ON DELETE CASCADE,
    "what" TEXT NOT NULL,
    "chat" INTEGER NOT NULL,
    "detail" TEXT NOT NULL
);
CREATE TABLE "message" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "chat" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL,
    "sent_id" INTEGER,
    "game" INTEGER REFERENCES "game" ("id") ON DELETE CASCADE,
    "prompt" INTEGER REFERENCES "prompt" ("id") ON DELETE CASCADE,
    "page" TEXT NOT NULL,
    "owner" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "reply_to" INTEGER NOT NULL,
    "manner" TEXT NOT NULL,
    "fate" TEXT NOT NULL,
    "pin" INTEGER NOT NULL,
    "bare" INTEGER NOT NULL,
    "due" REAL,
    "version" INTEGER NOT NULL,
    "drawn" TEXT NOT NULL,
    "drawn_at" REAL NOT NULL,
    "cause" INTEGER NOT NULL,
    "tries" INTEGER NOT NULL
);
INSERT INTO "message" VALUES(1,-1002000000006,0,2,NULL,1,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'31133070ab62',1.79906400005602288248e+09,0,0);
INSERT INTO "message" VALUES(2,-1002000000006,0,4,1,2,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,4,'458f12f8f15c',1.79906400012530827523e+09,0,0);
INSERT INTO "message" VALUES(3,-1002000000006,0,5,1,3,'',0,'{"style":"","parts":[]}',0,'board','live',0,0,NULL,19,'c31045e6194a',1.79906400057910156246e+09,0,0);
INSERT INTO "message" VALUES(4,-1002000000006,0,8,1,4,'',5000000002,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'74f0e72224b8',1.79906400014337921147e+09,0,0);
INSERT INTO "message" VALUES(5,-1002000000006,0,10,1,5,'',5000000003,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'7c13aefd4b5a',1.79906400015405178076e+09,0,0);
INSERT INTO "message" VALUES(6,-1002000000006,0,12,1,6,'',5000000004,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'0eacd94863c3',1.79906400016431617739e+09,0,0);
INSERT INTO "message" VALUES(7,-1002000000006,0,14,1,7,'',0,'{"style":"","parts":[]}',0,'','retired',0,0,NULL,2,'f705e01d8f71',1.7990640003310351372e+09,0,0);
INSERT INTO "message" VALUES(8,5000000001,0,2,1,8,'clock/9',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'efe5d1b674ec',1.79906400019574904446e+09,0,0);
INSERT INTO "message" VALUES(9,5000000001,0,4,1,9,'clock/9',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'79c397f88504',1.79906400020748972893e+09,0,0);
INSERT INTO "message" VALUES(10,-1002000000006,0,15,1,10,'',0,'{"style":"","parts":[]}',0,'','anchor',0,0,NULL,0,'',0.0,5000000001,0);
INSERT INTO "message" VALUES(11,-1002000000006,0,16,1,10,'',0,'{"style":"","parts":[]}',15,'','live',0,0,NULL,5,'3a21d8633f6b',1.79906400023689508433e+09,0,0);
INSERT INTO "message" VALUES(12,-1002000000006,0,19,1,11,'',0,'{"style":"","parts":[]}',0,'','retired',0,0,NULL,3,'e5d907d69878',1.79906400030715513224e+09,0,0);
INSERT INTO "message" VALUES(13,-1002000000006,0,20,1,11,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'e56fc31b2c5c',1799064000.2931,0,0);
INSERT INTO "message" VALUES(14,-1002000000006,0,22,1,7,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'092be2f8407c',1.79906400031740856173e+09,0,0);
INSERT INTO "message" VALUES(16,5000000001,0,6,NULL,12,'',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'51a4cfa8d25a',1.79906400035091614724e+09,0,0);
INSERT INTO "message" VALUES(18,-1002000000006,0,27,1,13,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'8093ef18b87e',1.79906400037399983411e+09,0,0);
INSERT INTO "message" VALUES(19,5000000001,0,8,1,14,'',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'7a1fc9c978ee',1.79906400039849305155e+09,0,0);
INSERT INTO "message" VALUES(20,5000000001,0,9,1,13,'',0,'{"style":"","parts":[]}',0,'silent','live',0,0,NULL,1,'8093ef18b87e',1.79906400041009306906e+09,0,0);
INSERT INTO "message" VALUES(21,5000000001,0,11,NULL,15,'',5000000001,'{"style":"","parts":[]}',10,'','live',0,0,NULL,1,'9833e639ecf2',1.79906400042018699649e+09,0,0);
INSERT INTO "message" VALUES(22,5000000002,0,2,1,16,'',5000000002,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'f77ee2830500',1.79906400045105957985e+09,0,0);
INSERT INTO "message" VALUES(24,-1002000000006,0,28,NULL,17,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'8111353a8562',1.79906400044001841542e+09,0,0);
INSERT INTO "message" VALUES(25,5000000001,0,14,1,18,'',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'b50b83e5c95f',1.79906400045105957985e+09,0,0);
INSERT INTO "message" VALUES(27,5000000001,0,16,1,19,'',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'0436b0ffb916',1.79906400047839713099e+09,0,0);
INSERT INTO "message" VALUES(28,-1002000000006,0,30,1,20,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'ff4cd41869ce',1.79906400050903272631e+09,0,0);
INSERT INTO "message" VALUES(29,-1002000000006,0,32,1,21,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'95b457e5dbac',1.79906400052914071082e+09,0,0);
INSERT INTO "message" VALUES(31,-1002000000006,0,33,1,22,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'e2324ff23c4d',1.79906400054998779304e+09,0,0);
INSERT INTO "message" VALUES(32,-1002000000006,0,35,1,23,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'5039d82e472c',1799064000.57091,0,0);
INSERT INTO "message" VALUES(33,5000000001,0,20,1,24,'',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'66667f902bca',1.79906400059844374657e+09,0,0);
CREATE TABLE "person" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "username" TEXT NOT NULL,
    "reachable" INTEGER NOT NULL,
    "zone" TEXT NOT NULL,
    "quiet_from" INTEGER NOT NULL,
    "quiet_to" INTEGER NOT NULL,
    "away_until" REAL NOT NULL,
    "orders" TEXT NOT NULL
);
INSERT INTO "person" VALUES(5000000001,'Greta','greta',1,'',1320,480,0.0,'{}');
INSERT INTO "person" VALUES(5000000002,'Lucas','lucas',1,'',1320,480,0.0,'{}');
INSERT INTO "person" VALUES(5000000003,'Minerva','minerva',0,'',1320,480,0.0,'{}');
INSERT INTO "person" VALUES(5000000004,'Greg','',0,'',1320,480,0.0,'{}');
CREATE TABLE "place" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "chat" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL
);
INSERT INTO "place" VALUES(1,1,-1002000000006,0);
CREATE TABLE "prompt" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL,
    "game" INTEGER REFERENCES "game" ("id") ON DELETE CASCADE,
    "number" INTEGER,
    "kind" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "stakes" TEXT NOT NULL,
    "waits" TEXT NOT NULL,
    "open" INTEGER NOT NULL,
    "scene" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL,
    "chat" INTEGER NOT NULL,
    "source" INTEGER NOT NULL,
    "typed" TEXT NOT NULL,
    "expires" REAL
);
INSERT INTO "prompt" VALUES(1,'pEfkB2xR',NULL,NULL,'welcome','{"admin":true}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,0,'',1.80424800002965021131e+09);
INSERT INTO "prompt" VALUES(2,'8bZfZFnB',1,-1,'lobby','{}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,3,'5253f18a4b91',NULL);
INSERT INTO "prompt" VALUES(3,'gFJXZVQ0',1,0,'board','{}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,3,'5253f18a4b91',NULL);
INSERT INTO "prompt" VALUES(4,'JyX5IiRL',1,NULL,'sheet','{"seat":4,"typed":[]}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,7,'9bc949dd206c',1.80424800013259172435e+09);
INSERT INTO "prompt" VALUES(5,'ccZdQZw4',1,NULL,'sheet','{"seat":5,"typed":[]}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,9,'2cea25686331',1.80424800014450407029e+09);
INSERT INTO "prompt" VALUES(6,'2t-lAF9X',1,NULL,'sheet','{"seat":6,"typed":[]}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,11,'8c804fab473a',1.80424800015499186512e+09);
INSERT INTO "prompt" VALUES(7,'3pXEZDw0',1,7,'clock','{}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,21,'308dd1d9ef3e',NULL);
INSERT INTO "prompt" VALUES(8,'p3JAzXfG',1,NULL,'clocks','{}',1,'45d2824d06f4','{}',0,0,0,5000000001,1,'38b946f918eb',1.80424800018532156941e+09);
INSERT INTO "prompt" VALUES(9,'Tsa6TMTV',1,NULL,'clocks','{}',1,'45d2824d06f4','{}',0,0,0,5000000001,3,'ea1654fca021',1.80424800019690942769e+09);
INSERT INTO "prompt" VALUES(10,'AMZaxegb',1,10,'scene','{"title":"The customs house","moves":{"4":"Posted"}}',1,'45d2824d06f4','{"5":{"since":1799064000.2086914,"what":"post","nudges":0},"6":{"since":1799064000.2086914,"what":"post","nudges":0}}',1,0,0,-1002000000006,15,'f0aaff884297',NULL);
INSERT INTO "prompt" VALUES(11,'-qVAyjDH',1,11,'roll','{"command":"action","roll":{"seat":4,"author":0,"stage":"done","action":"actions.assault","agreed_action":"actions.assault","outcomes":[{"number":1,"sign":"+","name":"Take the knife"},{"number":2,"sign":"-","name":"Get cut","harm":2,"harm_name":"cut hand"}],"numbered":2,"typed_whole":true,"dice":[3,1,5],"given":{"1":5,"2":3}},"words":"Assault\n+ Take the knife\n- Get cut (harm 2: cut hand)","seats":[4],"final":true,"changes":[{"effect":{"type":"jot","seat":4,"note":{"kind":"harm","name":"cut hand","level":2},"erase":false},"said":"Lucas: harm 2: cut hand"}]}',2,'87f0113ab10f','{"0":{"since":1799064000.283225,"what":"narrate","nudges":0}}',1,10,0,-1002000000006,18,'f7828bc78532',NULL);
INSERT INTO "prompt" VALUES(12,'tkcJTck_',NULL,NULL,'hidden roll','{"text":{"style":"","parts":[{"style":"bold","parts":["Greta"]}," · ",{"style":"bold","parts":["d20"]}," · Zhidden","\n","🎲 ","","[17]"," = ",{"style":"bold","parts":["17"]}]},"revealed":false}',1,'45d2824d06f4','{}',0,0,0,5000000001,5,'0575245611a6',1.80424800034200978277e+09);
INSERT INTO "prompt" VALUES(13,'42rCfZF4',1,12,'query','{"seat":5,"words":"Is the door barred?"}',1,'45d2824d06f4','{"0":{"since":1799064000.362851,"what":"answer","nudges":0}}',1,0,0,-1002000000006,26,'d2e4a2c36d74',NULL);
INSERT INTO "prompt" VALUES(14,'Z53CiCip',1,NULL,'status','{}',1,'45d2824d06f4','{}',0,0,0,5000000001,7,'187372a2046f',1.80424800038885307313e+09);
INSERT INTO "prompt" VALUES(15,'sKt3Svg8',NULL,NULL,'unsure','{"said":{"chat":5000000001,"message":10,"sender":{"id":5000000001,"name":"Greta","username":"greta"},"text":{"style":"","parts":["It is."]},"reply":{"chat":5000000001,"message":9,"sender":{"id":7000000001,"name":"Slowdice","username":"slowdice_bot"},"text":{"style":"","parts":["❓ ",{"style":"bold","parts":["Minerva"]}," asks: Is the door barred?\nReply to answer.\nWaiting on ",{"style":"mention","parts":["Greta"],"value":"5000000001"}," (GM) to answer"]},"at":1799064000.0,"button":"42rCfZF4:::answered"},"at":1799064000.0},"prompt":13,"page":null}',1,'45d2824d06f4','{}',0,0,0,5000000001,10,'6a2d3853ebba',1.80424800041130447385e+09);
INSERT INTO "prompt" VALUES(16,'uaYxyJHC',1,NULL,'whisper','{"sender":0,"to":4,"text":{"style":"","parts":[{"style":"","parts":[{"style":"","parts":["Zwhisper"]}]}]},"photo":"","problem":""}',1,'45d2824d06f4','{}',0,0,0,5000000001,12,'d3061c6d9acd',NULL);
INSERT INTO "prompt" VALUES(17,'EpPEq92f',NULL,NULL,'door','{"text":{"style":"","parts":[{"style":"mention","parts":["Lucas"],"value":"5000000002"},", a whisper is waiting for you."]},"start":"todo"}',1,'45d2824d06f4','{}',0,0,0,0,0,'',1.80424800043118023877e+09);
INSERT INTO "prompt" VALUES(18,'Chaa3xWO',1,NULL,'whisper','{"sender":4,"to":0,"text":{"style":"","parts":[{"style":"","parts":["Zreply"]}]},"photo":"","problem":""}',1,'45d2824d06f4','{}',0,0,0,5000000002,1,'c700c670c838',NULL);
INSERT INTO "prompt" VALUES(19,'-NC9exKW',1,13,'draft','{"cast":[],"prose":{"text":{"style":"","parts":[{"style":"","parts":["Zdraft, with ",{"style":"mention","parts":["Greg"],"value":"5000000004"}," in it"]}]}},"title":""}',1,'45d2824d06f4','{}',1,0,0,5000000001,15,'ba2296ac1a95',NULL);
INSERT INTO "prompt" VALUES(20,'DTGea9cv',1,14,'vote','{"question":"Which way?","options":["Roof","Cellar"],"votes":{"4":0}}',1,'46f6e513bad2','{"5":{"since":1799064000.4797022,"what":"vote","nudges":0},"6":{"since":1799064000.4797022,"what":"vote","nudges":0}}',1,0,0,-1002000000006,29,'8c48fa15610a',NULL);
INSERT INTO "prompt" VALUES(21,'mqlIxHQr',1,15,'roll','{"command":"action","roll":{"seat":4,"author":0,"stage":"ready","action":"actions.sneak","agreed_action":"actions.sneak","outcomes":[{"number":1,"sign":"+","name":"Reach the stairs"},{"number":2,"sign":"-","name":"Be seen","danger":7}],"numbered":2,"typed_whole":true},"words":"Sneak\n+ Reach the stairs\n- Be seen (clock: Alarm)","seats":[4]}',1,'1f91c0f2b872','{"4":{"since":1799064000.517484,"what":"roll","nudges":0}}',1,10,0,-1002000000006,31,'b6ee68631d63',NULL);
INSERT INTO "prompt" VALUES(22,'TPnnTp30',1,16,'roll','{"command":"check","roll":{"author":0,"parts":[{"seat":5,"stat":"stats.diplomacy"}],"kind":"each","approved":true,"description":"Talk the clerk round","difficulty":937,"secret":true},"words":"Diplomacy secret 937 Talk the clerk round","seats":[5]}',1,'5439537a6f90','{"5":{"since":1799064000.538333,"what":"roll","nudges":0}}',1,10,0,5000000001,17,'8b3c1549f555',NULL);
INSERT INTO "prompt" VALUES(23,'X_jqZIj-',1,17,'roll','{"command":"encounter","roll":{"command":"encounter","seat":6,"author":0,"stage":"ready","description":"Crack the relay","terms":{"trait":"functions.exploit"},"agreed":{"trait":"functions.exploit"},"typed_whole":true},"words":"Exploit Crack the relay","seats":[6]}',1,'c2d6efe67eed','{"6":{"since":1799064000.5590472,"what":"roll","nudges":0}}',1,10,0,-1002000000006,34,'e3d54e2af630',NULL);
INSERT INTO "prompt" VALUES(24,'ggJOPRRJ',1,NULL,'parcel','{"form":"json"}',1,'45d2824d06f4','{}',0,0,0,5000000001,19,'9f9e82fe398b',1.80424800058019208903e+09);
CREATE TABLE "schema_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "schema_migration" VALUES(1,'0001_first_tables','2027-01-04 12:31:16.765112');
CREATE TABLE "seat" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "number" INTEGER NOT NULL,
    "user" INTEGER,
    "name" TEXT NOT NULL,
    "gm" INTEGER NOT NULL,
    "playing" INTEGER NOT NULL,
    "gone" TEXT NOT NULL,
    "sheet" TEXT NOT NULL,
    "acted_at" REAL NOT NULL
);
INSERT INTO "seat" VALUES(1,1,0,NULL,'GM',0,0,'','{}',0.0);
INSERT INTO "seat" VALUES(2,1,-1,NULL,'Party',0,0,'','{}',0.0);
INSERT INTO "seat" VALUES(3,1,1,5000000001,'Greta',1,0,'','{}',1.79906400055904722211e+09);
INSERT INTO "seat" VALUES(4,1,4,5000000002,'Lucas',0,1,'','{"ratings":{"actions.assault":1,"actions.sneak":2},"counters":{"stress":3},"notes":[{"kind":"harm","name":"cut hand","level":2}]}',1.79906400049905824661e+09);
INSERT INTO "seat" VALUES(5,1,5,5000000003,'Minerva',0,1,'','{"ratings":{"stats.diplomacy":8}}',1.79906400036285090446e+09);
INSERT INTO "seat" VALUES(6,1,6,5000000004,'Greg',0,1,'','{"ratings":{"functions.exploit":2}}',1.79906400015499186514e+09);
CREATE TABLE "seen" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "at" REAL NOT NULL
);
INSERT INTO "seen" VALUES(700000001,1.79906400002965021129e+09);
INSERT INTO "seen" VALUES(700000002,1.79906400002965021129e+09);
INSERT INTO "seen" VALUES(700000003,1.79906400004374408723e+09);
INSERT INTO "seen" VALUES(700000004,1.79906400007296037677e+09);
INSERT INTO "seen" VALUES(700000005,1.79906400008083415032e+09);
INSERT INTO "seen" VALUES(700000006,1.79906400009880208966e+09);
INSERT INTO "seen" VALUES(700000007,1.79906400011584496501e+09);
INSERT INTO "seen" VALUES(700000008,1.79906400013259172437e+09);
INSERT INTO "seen" VALUES(700000009,1.79906400014450407022e+09);
INSERT INTO "seen" VALUES(700000010,1.79906400015499186514e+09);
INSERT INTO "seen" VALUES(700000011,1.79906400016550683976e+09);
INSERT INTO "seen" VALUES(700000012,1.79906400018532156947e+09);
INSERT INTO "seen" VALUES(700000013,1.79906400019690942762e+09);
INSERT INTO "seen" VALUES(700000014,1.79906400020869135852e+09);
INSERT INTO "seen" VALUES(700000015,1.79906400022698402399e+09);
INSERT INTO "seen" VALUES(700000016,1.79906400024487137792e+09);
INSERT INTO "seen" VALUES(700000017,1.79906400026497292517e+09);
INSERT INTO "seen" VALUES(700000018,1.79906400028322505948e+09);
INSERT INTO "seen" VALUES(700000019,1.79906400030812382699e+09);
INSERT INTO "seen" VALUES(700000020,1799064000.33202);
INSERT INTO "seen" VALUES(700000021,1.79906400034200978279e+09);
INSERT INTO "seen" VALUES(700000022,1.79906400035203909871e+09);
INSERT INTO "seen" VALUES(700000023,1.79906400036285090446e+09);
INSERT INTO "seen" VALUES(700000024,1.79906400038885307306e+09);
INSERT INTO "seen" VALUES(700000025,1.79906400039949131014e+09);
INSERT INTO "seen" VALUES(700000026,1.79906400041130447387e+09);
INSERT INTO "seen" VALUES(700000027,1.79906400042146921158e+09);
INSERT INTO "seen" VALUES(700000028,1.79906400044110822674e+09);
INSERT INTO "seen" VALUES(700000029,1.79906400045844054222e+09);
INSERT INTO "seen" VALUES(700000030,1.79906400046909379958e+09);
INSERT INTO "seen" VALUES(700000031,1.79906400047970223428e+09);
INSERT INTO "seen" VALUES(700000032,1.79906400049905824661e+09);
INSERT INTO "seen" VALUES(700000033,1.79906400051748394967e+09);
INSERT INTO "seen" VALUES(700000034,1.79906400053833293918e+09);
INSERT INTO "seen" VALUES(700000035,1.79906400055904722211e+09);
INSERT INTO "seen" VALUES(700000036,1.79906400058019208913e+09);
CREATE TABLE "timer" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "what" TEXT NOT NULL,
    "subject" INTEGER NOT NULL,
    "seat" INTEGER NOT NULL,
    "due" REAL,
    "left" REAL,
    "tries" INTEGER NOT NULL
);
INSERT INTO "timer" VALUES(1,1,'idle',0,0,1.80087840004374408718e+09,NULL,0);
INSERT INTO "timer" VALUES(2,1,'tick',7,0,1.79910720016550683972e+09,NULL,0);
INSERT INTO "timer" VALUES(4,1,'nudge',10,5,1.79915040020869135858e+09,NULL,0);
INSERT INTO "timer" VALUES(5,1,'nudge',10,6,1.79915040020869135858e+09,NULL,0);
INSERT INTO "timer" VALUES(7,1,'nudge',11,0,1.79915040028322505954e+09,NULL,0);
INSERT INTO "timer" VALUES(8,1,'nudge',12,0,1.79915040036285090452e+09,NULL,0);
INSERT INTO "timer" VALUES(9,1,'post',13,0,1.79915040046909379964e+09,NULL,0);
INSERT INTO "timer" VALUES(10,1,'deadline',14,0,1.79923680047970223428e+09,NULL,0);
INSERT INTO "timer" VALUES(12,1,'nudge',14,5,1.79915040047970223422e+09,NULL,0);
INSERT INTO "timer" VALUES(13,1,'nudge',14,6,1.79915040047970223422e+09,NULL,0);
INSERT INTO "timer" VALUES(14,1,'nudge',15,4,1.79915040051748394969e+09,NULL,0);
INSERT INTO "timer" VALUES(15,1,'nudge',16,5,1.79915040053833293911e+09,NULL,0);
INSERT INTO "timer" VALUES(16,1,'nudge',17,6,1.79915040055904722213e+09,NULL,0);
CREATE UNIQUE INDEX "schema_migration_name" ON "schema_migration" ("name");
CREATE UNIQUE INDEX "clock_game_number" ON "clock" ("game", "number");
CREATE INDEX "entry_game" ON "entry" ("game");
CREATE INDEX "entry_game_prompt" ON "entry" ("game", "prompt");
CREATE UNIQUE INDEX "fact_name" ON "fact" ("name");
CREATE INDEX "game_chat" ON "game" ("chat");
CREATE INDEX "job_prompt" ON "job" ("prompt");
CREATE INDEX "message_game" ON "message" ("game");
CREATE INDEX "message_prompt" ON "message" ("prompt");
CREATE INDEX "message_chat_sent_id" ON "message" ("chat", "sent_id");
CREATE INDEX "message_due" ON "message" ("due") WHERE ("due" IS NOT NULL);
CREATE INDEX "message_chat_due" ON "message" ("chat", "due") WHERE ("due" IS NOT NULL);
CREATE INDEX "person_username" ON "person" ("username");
CREATE INDEX "place_game" ON "place" ("game");
CREATE UNIQUE INDEX "place_chat_topic" ON "place" ("chat", "topic");
CREATE UNIQUE INDEX "promptrow_key" ON "prompt" ("key");
CREATE UNIQUE INDEX "promptrow_game_number" ON "prompt" ("game", "number");
CREATE INDEX "promptrow_game_open" ON "prompt" ("game", "open");
CREATE INDEX "promptrow_chat_source" ON "prompt" ("chat", "source");
CREATE INDEX "promptrow_expires" ON "prompt" ("expires") WHERE ("expires" IS NOT NULL);
CREATE INDEX "seat_user" ON "seat" ("user");
CREATE UNIQUE INDEX "seat_game_number" ON "seat" ("game", "number");
CREATE INDEX "seen_at" ON "seen" ("at");
CREATE INDEX "timer_due" ON "timer" ("due");
CREATE UNIQUE INDEX "timer_game_what_subject_seat" ON "timer" ("game", "what", "subject",
    "seat");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('fact',12);
INSERT INTO "sqlite_sequence" VALUES('job',3);
INSERT INTO "sqlite_sequence" VALUES('prompt',24);
INSERT INTO "sqlite_sequence" VALUES('message',33);
INSERT INTO "sqlite_sequence" VALUES('game',1);
INSERT INTO "sqlite_sequence" VALUES('seat',6);
INSERT INTO "sqlite_sequence" VALUES('place',1);
INSERT INTO "sqlite_sequence" VALUES('timer',16);
INSERT INTO "sqlite_sequence" VALUES('entry',16);
INSERT INTO "sqlite_sequence" VALUES('clock',2);
COMMIT;
