// The C# binding, beyond the manual's example. It reads game.fray.json, and prints nothing unless it fails.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using Fray;

static class UseBinding
{
    static void Check(bool holds, string what)
    {
        if (!holds)
            throw new Exception(what);
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try {
            action();
        } catch (T thrown) {
            return thrown;
        }
        throw new Exception("nothing was thrown");
    }

    // Gives the first option so many times, and then the replay.
    static string Play(Session battle, int answers)
    {
        for (Json e; (e = battle.NextEvent()) != null;)
            if (e["type"].Text == "question" && answers-- > 0)
                battle.Choose(e["options"][0]["id"].Text);
        return battle.Save();
    }

    static void TestTextAndNumbers(Pack pack)
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        string setup = @"{ ""sides"": [ { ""id"": ""heroes"", ""fighters"": [
            { ""fighter"": ""knight"", ""name"": ""骑士 \""😀\"" \\ \n\u0001"", ""stats"": { ""clock"": 85.5 } } ] } ] }";
        Json start = pack.Start("crypt", ulong.MaxValue, setup).NextEvent()["replay"];
        Json knight = start["sides"][0]["fighters"][0];

        Check(knight["name"].Text == "骑士 \"😀\" \\ \n\u0001", "a name");
        Check(knight["stats"]["clock"].Number == 85.5 && knight["stats"].Keys.Contains("hp"), "a number");
        Check(start["seed"].Text == ulong.MaxValue.ToString(), "the seed");
        Check(start["glossary"]["stats"].Any(stat => stat["health"].IsTrue), "a truth value");
        Check(start["nothing"][3]["here"].Text == null, "what is not there");
    }

    static void TestErrors(Pack pack)
    {
        Check(Throws<FrayException>(() => new Pack(Encoding.UTF8.GetBytes("{"))).Code == ErrorCode.Syntax, "a pack");
        Throws<FrayException>(() => new Pack(new byte[0]));
        Check(Throws<FrayException>(() => pack.Start(null, 1)).Code == ErrorCode.Input, "a null");
        Check(Throws<FrayException>(() => pack.Start("墓穴", 1)).Message.Contains("“墓穴”"), "a wrong id");
        Throws<FrayException>(() => Session.Resume(null));

        Session battle = pack.Start("crypt", 1);
        Throws<FrayException>(() => battle.Choose(null));
        Throws<FrayException>(() => battle.NextStage());
        Throws<ArgumentException>(() => battle.Choose("guard\0 and more"));
        Check(!battle.Finished && !battle.HasNextStage, "the battle waits as before");
        battle.Dispose();
        battle.Dispose();
        Throws<ObjectDisposedException>(() => battle.NextEvent());
    }

    static void TestThreadsAndSaves(Pack pack)
    {
        string whole = Play(pack.Start("graveyard_gate", 2), 6);
        var resumed = new string[3];
        var threads = Enumerable.Range(0, resumed.Length).Select(i => new Thread(
            () => resumed[i] = Play(Session.Resume(Play(pack.Start("graveyard_gate", 2), i)), 6 - i))).ToList();

        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        Check(resumed.All(replay => replay == whole), "a battle that was saved");
    }

    static void Main()
    {
        using (var pack = new Pack(File.ReadAllBytes("game.fray.json"))) {
            TestTextAndNumbers(pack);
            TestErrors(pack);
            TestThreadsAndSaves(pack);
        }
        // The sessions that nobody disposed of are freed on the finalizer's thread.
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}
