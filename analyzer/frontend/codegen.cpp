#include "frontend/codegen.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Tooling/Tooling.h>
#include <glib.h>
#include <llvm/IR/Module.h>

namespace
{

struct Result {
    std::unique_ptr<llvm::Module> module;
    llvm::SmallString<128> first_error;
};

class KeepFirstError : public clang::DiagnosticConsumer
{
  public:
    explicit KeepFirstError(Result &target) : result(target)
    {
    }

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                          const clang::Diagnostic &diagnostic) override
    {
        if (level >= clang::DiagnosticsEngine::Error && result.first_error.empty())
            diagnostic.FormatDiagnostic(result.first_error);
    }

  private:
    Result &result;
};

class KeepModule : public clang::EmitLLVMOnlyAction
{
  public:
    KeepModule(llvm::LLVMContext *context, Result &target)
        : EmitLLVMOnlyAction(context), result(target)
    {
    }

  protected:
    bool BeginInvocation(clang::CompilerInstance &compiler) override
    {
        compiler.getDiagnostics().setClient(new KeepFirstError(result), true);
        return true;
    }

    void EndSourceFileAction() override
    {
        EmitLLVMOnlyAction::EndSourceFileAction();
        result.module = takeModule();
    }

  private:
    Result &result;
};

} // namespace

LLVMModuleRef generate_ir(LLVMContextRef context, const MemoryFile *files, size_t file_count,
                          const char *const *arguments, size_t argument_count, char **error)
{
    clang::tooling::FileContentMappings headers;
    for (size_t i = 1; i < file_count; i++)
        headers.emplace_back(files[i].name, std::string(files[i].text, files[i].length));

    Result result;
    clang::tooling::runToolOnCodeWithArgs(
        std::make_unique<KeepModule>(llvm::unwrap(context), result),
        llvm::StringRef(files[0].text, files[0].length), {arguments, arguments + argument_count},
        files[0].name, "cllint", std::make_shared<clang::PCHContainerOperations>(), headers);
    if (result.module && result.first_error.empty())
        return llvm::wrap(result.module.release());
    *error = g_strdup(result.first_error.empty() ? "Clang generated no code for this file"
                                                 : result.first_error.c_str());
    return nullptr;
}
