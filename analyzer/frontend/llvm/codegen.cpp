// Hands the tree behind libclang's handle to Clang's code generator, which saves a second parse.
// libclang and libclang-cpp are builds of the same classes, so the one can read the other's tree.
#include "frontend/llvm/codegen.h"

#include "frontend/parse/callees.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/CodeGenOptions.h>
#include <clang/Basic/SourceManager.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <glib.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace
{

// Takes the place of libclang's listener for as long as it lives.
class FirstError : public clang::DiagnosticConsumer
{
  public:
    explicit FirstError(clang::DiagnosticsEngine &source)
        : engine(source), listener(source.getClient()), owned_listener(source.takeClient())
    {
        engine.setIgnoreAllWarnings(true);
        engine.setClient(this, false);
    }

    ~FirstError() override
    {
        engine.setClient(listener, owned_listener.release() != nullptr);
    }

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                          const clang::Diagnostic &diagnostic) override
    {
        if (level >= clang::DiagnosticsEngine::Error && message.empty()) {
            diagnostic.FormatDiagnostic(message);
            location = diagnostic.getLocation();
        }
    }

    CXSourceLocation where(CXTranslationUnit tree) const
    {
        const clang::SourceManager &sources = engine.getSourceManager();
        const auto [file, offset] = sources.getDecomposedExpansionLoc(location);
        const clang::OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
        if (!entry)
            return clang_getNullLocation();
        return clang_getLocationForOffset(tree, clang_getFile(tree, entry->getName().str().c_str()),
                                          offset);
    }

    const char *text()
    {
        return message.empty() ? "Clang generated no code for this file" : message.c_str();
    }

  private:
    clang::DiagnosticsEngine &engine;
    clang::DiagnosticConsumer *listener;
    std::unique_ptr<clang::DiagnosticConsumer> owned_listener;
    llvm::SmallString<128> message;
    clang::SourceLocation location;
};

using Declarations = std::vector<clang::Decl *>;

// Lists what the parser would have handed over as it went, instances of templates included.
void list_definitions(clang::Decl *declaration, Declarations &found)
{
    const auto list_all = [&found](auto members) {
        for (clang::Decl *member : members)
            list_definitions(member, found);
    };
    if (llvm::isa<clang::FunctionDecl, clang::VarDecl>(declaration)) {
        if (!declaration->isTemplated())
            found.push_back(declaration);
    } else if (auto *functions = llvm::dyn_cast<clang::FunctionTemplateDecl>(declaration)) {
        list_all(functions->specializations());
    } else if (auto *classes = llvm::dyn_cast<clang::ClassTemplateDecl>(declaration)) {
        if (classes->isCanonicalDecl())
            list_all(classes->specializations());
    } else if (auto *variables = llvm::dyn_cast<clang::VarTemplateDecl>(declaration)) {
        list_all(variables->specializations());
    } else if (auto *friendship = llvm::dyn_cast<clang::FriendDecl>(declaration)) {
        if (llvm::isa_and_nonnull<clang::FunctionTemplateDecl>(friendship->getFriendDecl()))
            list_definitions(friendship->getFriendDecl(), found);
    } else if (auto *scope = llvm::dyn_cast<clang::DeclContext>(declaration)) {
        list_all(scope->decls());
    }
}

void drop_unreached_functions(Declarations &definitions)
{
    llvm::DenseSet<const clang::Decl *> reached;
    std::vector<const clang::Decl *> pending;
    const auto reach = [&](const clang::Decl *declaration) {
        if (reached.insert(declaration->getCanonicalDecl()).second)
            pending.push_back(declaration);
    };
    for (const clang::Decl *definition : definitions)
        if (llvm::isa<clang::VarDecl>(definition) || is_kernel(definition))
            reach(definition);
    while (!pending.empty()) {
        const clang::Decl *definition = pending.back();
        pending.pop_back();
        for_each_callee(definition, reach);
    }
    llvm::erase_if(definitions, [&reached](const clang::Decl *definition) {
        return !reached.contains(definition->getCanonicalDecl());
    });
}

void generate_definitions(clang::ASTContext &tree, clang::CodeGenerator &generator)
{
    Declarations definitions;
    list_definitions(tree.getTranslationUnitDecl(), definitions);
    // C++ also calls functions without naming them.
    if (!tree.getLangOpts().CPlusPlus && llvm::none_of(definitions, hides_callee))
        drop_unreached_functions(definitions);
    for (clang::Decl *definition : definitions) {
        auto *variable = llvm::dyn_cast<clang::VarDecl>(definition);
        if (variable && variable->getActingDefinition() == variable)
            generator.CompleteTentativeDefinition(variable);
        else
            generator.HandleTopLevelDecl(clang::DeclGroupRef(definition));
    }
}

clang::CodeGenOptions generator_options()
{
    clang::CodeGenOptions options;
    // This gives `inline` functions their bodies. No pass runs.
    options.OptimizationLevel = 1;
    options.setInlining(clang::CodeGenOptions::NormalInlining);
    options.RelaxedAliasing = true;
    options.CXXCtorDtorAliases = true;
    // They would route every `break` and `return` through a switch, which hides the control flow.
    options.DisableLifetimeMarkers = true;
    options.setDebugInfo(llvm::codegenoptions::DebugLineTablesOnly);
    options.DebugColumnInfo = true;
    options.DebugCompilationDir = "/";
    return options;
}

// libclang takes `<#name#>` for no error, and leaves the statement out.
bool has_editor_placeholder(const clang::ASTContext &tree)
{
    return llvm::any_of(tree.Idents,
                        [](const auto &word) { return word.getValue()->isEditorPlaceholder(); });
}

} // namespace

LLVMModuleRef generate_ir(CXTranslationUnit tree, LLVMContextRef context, char **error,
                          CXSourceLocation *location)
{
    // The first word of a declaration's cursor is the declaration.
    const CXCursor root = clang_getTranslationUnitCursor(tree);
    clang::ASTContext &syntax = static_cast<const clang::Decl *>(root.data[0])->getASTContext();
    if (has_editor_placeholder(syntax)) {
        *error = g_strdup("editor placeholder in source file");
        return nullptr;
    }

    FirstError first_error(syntax.getDiagnostics());
    const clang::HeaderSearchOptions headers;
    const clang::PreprocessorOptions macros;
    const clang::CodeGenOptions options = generator_options();
    const std::unique_ptr<clang::CodeGenerator> generator(
        clang::CreateLLVMCodeGen(syntax.getDiagnostics(), "cllint", llvm::vfs::getRealFileSystem(),
                                 headers, macros, options, *llvm::unwrap(context)));
    generator->Initialize(syntax);
    generate_definitions(syntax, *generator);
    generator->HandleTranslationUnit(syntax);
    if (generator->GetModule())
        return llvm::wrap(std::unique_ptr<llvm::Module>(generator->ReleaseModule()).release());
    *error = g_strdup(first_error.text());
    *location = first_error.where(tree);
    return nullptr;
}
